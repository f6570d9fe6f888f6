loopscope_test(test-ui loopscope-ui)
