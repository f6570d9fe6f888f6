loopscope_test(test-world loopscope-runner loopscope-course loopscope-export loopscope-explain)
