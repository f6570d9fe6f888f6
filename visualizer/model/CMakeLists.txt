loopscope_sources(sources)
add_library(loopscope-model STATIC ${sources})
target_include_directories(loopscope-model PUBLIC "${PROJECT_SOURCE_DIR}/visualizer")
target_link_libraries(loopscope-model PUBLIC loopscope-steps fmt::fmt nlohmann_json::nlohmann_json)
