loopscope_test(modern-tests loopscope-modern-sanitized)

add_subdirectory(process)
add_subdirectory(threads)
if(LOOPSCOPE_VISUALIZER)
  add_subdirectory(traced)
endif()
