find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

loopscope_add_subfolders()
loopscope_ship(reactor)
loopscope_ship(lessons)
loopscope_ship(exercises)
loopscope_ship(reference)
