loopscope_engine(classic)
