# Writes single_include/evenstep.hpp from include/evenstep/:
#   cmake -P cmake/single_header.cmake
# With -DCHECK=ON before -P, it writes nothing and fails if the file is stale.
cmake_minimum_required(VERSION 3.16)

get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
set(output ${root}/single_include/evenstep.hpp)

# Sets `result` to the header's text, with each header that it includes in place, unless that is in already.
function(expand path result)
  set(${result} "" PARENT_SCOPE)
  get_property(seen GLOBAL PROPERTY seen)
  if(path IN_LIST seen)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY seen ${path})

  file(READ ${path} text)
  get_filename_component(folder ${path} DIRECTORY)
  string(REGEX MATCHALL "#include \"[^\"]+\"\n" includes "${text}")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "#include \"([^\"]+)\"\n" "\\1" name "${line}")
    get_filename_component(included ${name} ABSOLUTE BASE_DIR ${folder})
    expand(${included} inner)
    string(REPLACE "${line}" "${inner}" text "${text}")
  endforeach()
  set(${result} "${text}\n" PARENT_SCOPE)
endfunction()

expand(${root}/include/evenstep/evenstep.hpp core)
get_property(in_core GLOBAL PROPERTY seen)
expand(${root}/include/evenstep/limiter.hpp limiter)
set_property(GLOBAL PROPERTY seen ${in_core})
expand(${root}/include/evenstep/testing.hpp testing)
file(READ ${root}/LICENSE license)

set(text "/*
evenstep in one header. cmake/single_header.cmake generates it from include/evenstep/, so make changes there.

Define these before the #include to get more:
    EVENSTEP_WITH_LIMITER   the frame limiter, which sleeps
    EVENSTEP_WITH_TESTING   the test kit, which uses the heap

${license}*/

${core}
#ifdef EVENSTEP_WITH_LIMITER
${limiter}#endif // EVENSTEP_WITH_LIMITER

#ifdef EVENSTEP_WITH_TESTING
${testing}#endif // EVENSTEP_WITH_TESTING
")
string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")

if(CHECK)
  file(READ ${output} current)
  if(NOT current STREQUAL text)
    message(FATAL_ERROR "single_include/evenstep.hpp is stale. Run: cmake -P cmake/single_header.cmake")
  endif()
else()
  file(WRITE ${output} "${text}")
endif()
