# Compiles unusable_type.cpp with COMPILER, and expects exactly one error: the one that says what to write.
execute_process(
  COMMAND ${COMPILER} -std=c++17 -fsyntax-only -DUSE -I${CMAKE_CURRENT_LIST_DIR}/../../include
    ${CMAKE_CURRENT_LIST_DIR}/unusable_type.cpp
  ERROR_VARIABLE output)
string(REGEX MATCHALL "error:" errors "${output}")
list(LENGTH errors count)
if(NOT count EQUAL 1 OR NOT output MATCHES "error:[^\n]*Specialise evenstep::vector_traits")
  message(FATAL_ERROR "Expected one static_assert, but got ${count} errors:\n${output}")
endif()
