loopscope_library(explain HOT)
target_link_libraries(loopscope-explain PUBLIC loopscope-model)
