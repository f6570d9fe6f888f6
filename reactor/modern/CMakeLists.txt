loopscope_engine(modern)
