find_package(CLI11 REQUIRED)

loopscope_sources(sources)
add_executable(loopscope ${sources})
target_link_libraries(loopscope PRIVATE loopscope-runner loopscope-window CLI11::CLI11)
target_compile_definitions(loopscope PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")
set_target_properties(loopscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS loopscope DESTINATION bin)
