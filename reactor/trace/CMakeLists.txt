# The names of the steps: all that the engines and the visualizer share.
add_library(loopscope-steps INTERFACE)
target_include_directories(loopscope-steps INTERFACE "${PROJECT_SOURCE_DIR}/reactor")

if(LOOPSCOPE_VISUALIZER)
  add_subdirectory(probe)
endif()
