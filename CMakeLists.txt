cmake_minimum_required(VERSION 3.16...3.31)

foreach(part MAJOR MINOR PATCH)
  file(STRINGS include/evenstep/version.hpp line REGEX "^#define EVENSTEP_VERSION_${part} ")
  string(REGEX MATCH "[0-9]+" version_${part} "${line}")
endforeach()

project(evenstep
  VERSION ${version_MAJOR}.${version_MINOR}.${version_PATCH}
  DESCRIPTION "Game-loop timing that plays the same at every frame rate"
  LANGUAGES CXX)

add_library(evenstep INTERFACE)
add_library(evenstep::evenstep ALIAS evenstep)
target_include_directories(evenstep INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(evenstep INTERFACE cxx_std_17)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

option(EVENSTEP_INSTALL "Install the headers and the package files" ${top_level})
if(EVENSTEP_INSTALL)
  include(cmake/install.cmake)
endif()

if(top_level)
  include(cmake/development.cmake)
endif()
