pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw libelf)

add_executable(loopscope-keeper keeper/main.cpp)
set_target_properties(loopscope-keeper PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${LOOPSCOPE_PRIVATE_LIBDIR}")
target_include_directories(loopscope-keeper PRIVATE "${PROJECT_SOURCE_DIR}/visualizer")
install(TARGETS loopscope-keeper DESTINATION ${LOOPSCOPE_PRIVATE_LIBDIR})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(loopscope-runner STATIC ${sources})
target_link_libraries(loopscope-runner PUBLIC loopscope-model PRIVATE PkgConfig::libdw)
add_dependencies(loopscope-runner loopscope-keeper loopscope-probe loopscope-lab-objects)
add_dependencies(loopscope-runner loopscope-classic loopscope-modern)  # so that it can be installed

include(real_libevent.cmake)
# Reading two fields as one, just after they were written apart, stalls the processor.
set_source_files_properties(collector.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
