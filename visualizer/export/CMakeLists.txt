loopscope_library(export OPTIMISE 1)
target_link_libraries(loopscope-export PUBLIC loopscope-explain nlohmann_json::nlohmann_json)
