loopscope_test(problem-tests loopscope-desktop)

add_test(NAME test-sheets
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/sheets.sh" $<TARGET_FILE:loopscope>)
set_tests_properties(test-sheets PROPERTIES TIMEOUT 300)
