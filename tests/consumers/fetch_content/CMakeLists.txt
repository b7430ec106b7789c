cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

include(FetchContent)
FetchContent_Declare(evenstep GIT_REPOSITORY ${EVENSTEP_URL} GIT_TAG main)
FetchContent_MakeAvailable(evenstep)

add_executable(consumer ../main.cpp)
target_link_libraries(consumer PRIVATE evenstep::evenstep)
