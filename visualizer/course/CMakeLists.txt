find_package(yaml-cpp REQUIRED)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)

loopscope_sources(sources)
add_library(loopscope-course STATIC ${sources})
target_link_libraries(loopscope-course PUBLIC loopscope-model PRIVATE PkgConfig::md4c
  # yaml-cpp 0.8 renamed its target.
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
