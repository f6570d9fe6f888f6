loopscope_test(classic-trace-tests loopscope-classic-objects loopscope-export)
