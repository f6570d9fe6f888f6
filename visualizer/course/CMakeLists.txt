find_package(yaml-cpp REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_subdirectory(inspector)

loopscope_library(course OPTIMISE 0 EXCEPT inspector/)
target_link_libraries(loopscope-course PUBLIC loopscope-model
  PRIVATE PkgConfig::md4c PkgConfig::stb nlohmann_json::nlohmann_json
  # yaml-cpp 0.8 renamed its target.
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
