find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

loopscope_sources(sources)
add_executable(loopscope ${sources})
target_link_libraries(loopscope PRIVATE loopscope-runner loopscope-window CLI11::CLI11
  ZLIB::ZLIB PkgConfig::yaml)
target_compile_definitions(loopscope PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")
set_target_properties(loopscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS loopscope DESTINATION bin)
