loopscope_test(modern-thread-tests loopscope-modern-threaded)
target_include_directories(modern-thread-tests PRIVATE ..)
target_compile_options(modern-thread-tests PRIVATE -fsanitize=thread)
