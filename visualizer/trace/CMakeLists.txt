loopscope_library(trace HOT)
