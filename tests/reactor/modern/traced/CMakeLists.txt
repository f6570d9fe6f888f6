loopscope_test(modern-trace-tests loopscope-modern-objects loopscope-export)
target_include_directories(modern-trace-tests PRIVATE ..)
