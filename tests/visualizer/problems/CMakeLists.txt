loopscope_test(problem-tests loopscope-course loopscope-runner)
target_sources(problem-tests PRIVATE "${PROJECT_SOURCE_DIR}/visualizer/app/problem_runs.cpp")

add_test(NAME test-sheets
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/sheets.sh" $<TARGET_FILE:loopscope>)
set_tests_properties(test-sheets PROPERTIES TIMEOUT 300)
