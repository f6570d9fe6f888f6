include_directories(common)  # written for either engine
loopscope_add_subfolders()
