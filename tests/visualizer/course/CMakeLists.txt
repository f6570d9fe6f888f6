loopscope_test(course-tests loopscope-course)
