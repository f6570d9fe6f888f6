loopscope_test(classic-trace-tests loopscope-classic-objects loopscope-model)
target_include_directories(classic-trace-tests PRIVATE ..)
