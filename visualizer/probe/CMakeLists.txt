# The library that loopscope preloads into a program. It stands between the program and libc.
loopscope_sources(sources)
add_library(loopscope-probe MODULE ${sources})
target_link_libraries(loopscope-probe PRIVATE loopscope-headers ${CMAKE_DL_LIBS})
loopscope_compile_by_part(loopscope-probe)
# It defines functions that libc's headers would otherwise define inline, and it goes into programs
# that have no sanitizer.
target_compile_options(loopscope-probe PRIVATE -O2 -fno-exceptions -fno-rtti -fno-sanitize=all
  -ftls-model=initial-exec -U_FORTIFY_SOURCE -D__NO_INLINE__ -Wno-ignored-attributes)
target_link_options(loopscope-probe PRIVATE -fno-sanitize=all LINKER:--as-needed LINKER:-z,now)
set_target_properties(loopscope-probe PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${LOOPSCOPE_PRIVATE_LIBDIR}")
install(TARGETS loopscope-probe LIBRARY DESTINATION ${LOOPSCOPE_PRIVATE_LIBDIR})
