loopscope_library(trace OPTIMISE 2)
