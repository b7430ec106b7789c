# Tests of the project's own scripts, and of what a compiler says. They run on the machine that builds.
add_test(NAME tooling/download
  COMMAND ${CMAKE_COMMAND} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/download -P ${CMAKE_CURRENT_SOURCE_DIR}/download.cmake)
add_test(NAME tooling/old_standard
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/old_standard.cmake)
set_tests_properties(tooling/old_standard PROPERTIES ENVIRONMENT LC_ALL=C)
add_test(NAME tooling/asks_before_sudo COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/asks_before_sudo)
