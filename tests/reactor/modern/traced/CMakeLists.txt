loopscope_test(modern-trace-tests loopscope-modern-objects loopscope-model)
target_include_directories(modern-trace-tests PRIVATE ..)
