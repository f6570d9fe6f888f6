loopscope_library(explain OPTIMISE 1)
target_link_libraries(loopscope-explain PUBLIC loopscope-model)
