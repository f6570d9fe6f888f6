loopscope_test(test-explore loopscope-runner loopscope-explain)
