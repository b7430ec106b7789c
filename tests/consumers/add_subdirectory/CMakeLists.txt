cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

add_subdirectory(${EVENSTEP_SOURCE} evenstep)
get_directory_property(targets DIRECTORY ${EVENSTEP_SOURCE} BUILDSYSTEM_TARGETS)
get_directory_property(folders DIRECTORY ${EVENSTEP_SOURCE} SUBDIRECTORIES)
if(NOT targets STREQUAL "evenstep" OR folders)
  message(FATAL_ERROR "evenstep added more than its one target: ${targets} ${folders}")
endif()

add_executable(consumer ../main.cpp)
target_link_libraries(consumer PRIVATE evenstep::evenstep)
