# Everything but the host, so that the tests can play it.
add_library(playground_scenes STATIC
  app.cpp canvas.cpp flags.cpp overlay.cpp
  lane.cpp lanes_scene.cpp bricks_world.cpp bricks_scene.cpp
  bird_world.cpp bird_scene.cpp racer_world.cpp racer_scene.cpp)
target_include_directories(playground_scenes PUBLIC .)
target_link_libraries(playground_scenes PUBLIC evenstep_strict)

if(EMSCRIPTEN)
  set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
  add_executable(playground web/main.cpp)
  set_target_properties(playground PROPERTIES SUFFIX .html LINK_DEPENDS "${web}/shell.html;${web}/canvas.js")
  target_link_options(playground PRIVATE
    --no-entry -sSINGLE_FILE -sMINIFY_HTML=0 -sENVIRONMENT=web
    --shell-file=${web}/shell.html --js-library=${web}/canvas.js
    -sEXPORTED_FUNCTIONS=_playground_frame,_playground_key,_playground_pointer,_playground_focus,_playground_game_seconds)
elseif(TARGET SDL3::SDL3)
  add_executable(playground sdl/main.cpp)
  target_link_libraries(playground PRIVATE SDL3::SDL3)
  foreach(scene lanes bricks bird racer)
    add_test(NAME playground/sdl_${scene} COMMAND playground --scene ${scene} --seconds 0.3 --screenshot ${scene}.bmp)
    set_tests_properties(playground/sdl_${scene} PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy)
  endforeach()
else()
  message(STATUS "evenstep: no SDL3, so no playground. Install it, or pass -DEVENSTEP_FETCH_SDL3=ON.")
  return()
endif()
target_link_libraries(playground PRIVATE playground_scenes)
set_target_properties(playground PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
