loopscope_test(course-tests loopscope-desktop)

add_test(NAME check-bundled-lessons COMMAND loopscope check)
add_test(NAME check-sample-lessons COMMAND loopscope check "${CMAKE_CURRENT_SOURCE_DIR}/samples")
add_test(NAME a-lesson-stands-for-a-trace COMMAND loopscope steps 1)
set_tests_properties(a-lesson-stands-for-a-trace PROPERTIES PASS_REGULAR_EXPRESSION "700 ms")
add_test(NAME lessons-are-listed-name-first COMMAND loopscope lessons)
set_tests_properties(lessons-are-listed-name-first PROPERTIES
  PASS_REGULAR_EXPRESSION "^01-first-timer +A first timer")
add_test(NAME the-modern-engine-oversleeps-as-lesson-9-says
  COMMAND loopscope record 9 --engine modern -o /dev/null)
set_tests_properties(the-modern-engine-oversleeps-as-lesson-9-says PROPERTIES
  PASS_REGULAR_EXPRESSION "beat at 1.7 s")
