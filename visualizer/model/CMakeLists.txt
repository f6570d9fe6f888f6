loopscope_library(model OPTIMISE 2)
target_link_libraries(loopscope-model PUBLIC loopscope-trace)
