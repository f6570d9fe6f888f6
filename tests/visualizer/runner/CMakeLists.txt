loopscope_test(test-runner loopscope-runner loopscope-export)
