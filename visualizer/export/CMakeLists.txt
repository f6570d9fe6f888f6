loopscope_library(export)
target_link_libraries(loopscope-export PUBLIC loopscope-explain nlohmann_json::nlohmann_json)
