if(NOT LOOPSCOPE_VISUALIZER)
  return()
endif()
add_test(NAME test-installed
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/installed.sh" "${PROJECT_BINARY_DIR}" "${CMAKE_INSTALL_LIBDIR}")
set_tests_properties(test-installed PROPERTIES TIMEOUT 600)

add_test(NAME older-fmt COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/older-fmt.sh" "${PROJECT_SOURCE_DIR}")
