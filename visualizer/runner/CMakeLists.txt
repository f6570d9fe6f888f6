pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw libelf)

add_executable(loopscope-supervisor supervisor/main.cpp)
set_target_properties(loopscope-supervisor PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${LOOPSCOPE_PRIVATE_LIBDIR}")
target_link_libraries(loopscope-supervisor PRIVATE loopscope-headers)
install(TARGETS loopscope-supervisor DESTINATION ${LOOPSCOPE_PRIVATE_LIBDIR})

loopscope_library(runner OPTIMISE 1 EXCEPT supervisor/)
target_link_libraries(loopscope-runner PUBLIC loopscope-model PRIVATE PkgConfig::libdw)
add_dependencies(loopscope-runner loopscope-supervisor loopscope-probe loopscope-lab-objects)
add_dependencies(loopscope-runner loopscope-classic loopscope-modern)  # so that it can be installed

include(real_libevent.cmake)
