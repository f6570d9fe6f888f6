loopscope_test(test-model loopscope-model)
