loopscope_add_subfolders()
