# docs/pacing.md, docs/testing.md and docs/determinism.md give the commands and the figures.
foreach(name exponential_speed frame_cost locked_steps pacing_driver pacing_plot thirty_days)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE evenstep_strict)
endforeach()

if(UNIX)
  add_executable(kit_cost kit_cost.cpp)
  target_link_libraries(kit_cost PRIVATE evenstep_strict)
endif()

if(TARGET SDL3::SDL3 AND UNIX)
  find_package(Threads REQUIRED)
  add_executable(limiter_precision limiter_precision.cpp)
  target_link_libraries(limiter_precision PRIVATE evenstep_strict SDL3::SDL3 Threads::Threads)
else()
  message(STATUS "evenstep: limiter_precision needs SDL3 and POSIX, so it is left out.")
endif()
