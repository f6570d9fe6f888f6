# The sanitized engine, since most of libevent's defects are memory errors that pass unseen.
loopscope_test(classic-tests loopscope-classic-sanitized)
target_sources(classic-tests PRIVATE from_c.c)
target_compile_options(classic-tests PRIVATE $<$<COMPILE_LANGUAGE:C>:-std=c89>)

if(LOOPSCOPE_VISUALIZER)
  add_subdirectory(traced)
endif()
