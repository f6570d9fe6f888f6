loopscope_test(test-model loopscope-export)
