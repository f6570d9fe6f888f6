loopscope_test(course-tests loopscope-desktop)

add_test(NAME check-bundled-lessons COMMAND loopscope check)
add_test(NAME check-sample-lessons COMMAND loopscope check "${CMAKE_CURRENT_SOURCE_DIR}/samples")
add_test(NAME a-lesson-stands-for-a-trace COMMAND loopscope steps 1)
set_tests_properties(a-lesson-stands-for-a-trace PROPERTIES PASS_REGULAR_EXPRESSION "700 ms")
add_test(NAME lessons-are-listed-name-first COMMAND loopscope lessons)
set_tests_properties(lessons-are-listed-name-first PROPERTIES
  PASS_REGULAR_EXPRESSION "^01-first-timer +A first timer")
