loopscope_test(test-explore loopscope-runner loopscope-export)
