# A bad download is not kept, and does not spoil a later one. Run it with -DWORK=FOLDER before -P.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/download.cmake)

string(SHA256 good_hash good)
set(archive ${WORK}/archive)
if(DOWNLOAD)
  evenstep_download(file://${WORK}/remote ${good_hash} ${archive})
  return()
endif()

# `kept` is what the archive must hold afterwards. If it is empty, the download must fail and leave no file.
function(expect remote kept)
  file(WRITE ${WORK}/remote ${remote})
  execute_process(COMMAND ${CMAKE_COMMAND} -DWORK=${WORK} -DDOWNLOAD=ON -P ${CMAKE_CURRENT_LIST_FILE}
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  set(found "")
  if(EXISTS ${archive})
    file(READ ${archive} found)
  endif()
  if(NOT found STREQUAL kept OR (failed AND kept) OR NOT (failed OR kept))
    message(FATAL_ERROR "From '${remote}', the archive holds '${found}', and the exit code is ${failed}.")
  endif()
endfunction()

file(REMOVE_RECURSE ${WORK})
expect(bad "")
expect(good good)
expect(bad good)
file(WRITE ${archive} damaged)
expect(good good)
