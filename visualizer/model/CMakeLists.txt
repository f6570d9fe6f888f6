loopscope_library(model HOT)
target_link_libraries(loopscope-model PUBLIC loopscope-trace)
