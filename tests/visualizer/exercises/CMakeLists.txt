loopscope_test(exercise-tests loopscope-desktop)

add_test(NAME check-sample-exercises COMMAND loopscope check "${CMAKE_CURRENT_SOURCE_DIR}/samples")
add_test(NAME exercise-commands
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/commands.sh" $<TARGET_FILE:loopscope>)
set_tests_properties(exercise-commands PROPERTIES TIMEOUT 300)
add_test(NAME grading-a-class
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/class.sh" $<TARGET_FILE:loopscope> "${CMAKE_COMMAND}")
set_tests_properties(grading-a-class PROPERTIES TIMEOUT 300)
