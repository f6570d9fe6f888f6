loopscope_test(test-transparency loopscope-runner)
add_dependencies(test-transparency loopscope)
