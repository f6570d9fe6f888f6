# These tests change the whole process, so each runs in a child, and the parent makes no base.
loopscope_test(modern-process-tests loopscope-modern-objects)
target_include_directories(modern-process-tests PRIVATE ..)

file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lessons/examples/add_*.c")
foreach(example IN LISTS examples)
  cmake_path(GET example STEM name)
  target_sources(modern-process-tests PRIVATE "${example}")
  set_source_files_properties("${example}" PROPERTIES
    COMPILE_DEFINITIONS main=${name} COMPILE_OPTIONS -Wno-unused-parameter)
endforeach()
