# For labs: lib/loopscope/lab holds the objects of the classic engine and of the inspector. A
# student's file is linked with all of them but its namesake.
loopscope_sources(sources)
add_library(loopscope-inspector OBJECT ${sources})
target_link_libraries(loopscope-inspector PRIVATE loopscope-classic-objects loopscope-headers)
loopscope_compile_by_part(loopscope-inspector)

# CMake counts a precompiled header among the objects.
set(objects "$<FILTER:$<TARGET_OBJECTS:loopscope-classic-objects>,EXCLUDE,cmake_pch>"
  $<TARGET_OBJECTS:loopscope-inspector>)
set(folder "${PROJECT_BINARY_DIR}/${LOOPSCOPE_PRIVATE_LIBDIR}/lab")
add_custom_command(OUTPUT objects.stamp
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
  COMMAND "${CMAKE_COMMAND}" -E copy ${objects} "${folder}"
  COMMAND "${CMAKE_COMMAND}" -E touch objects.stamp
  DEPENDS ${objects} COMMENT "Gathering the objects for labs" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(loopscope-lab-objects ALL DEPENDS objects.stamp)
add_dependencies(loopscope-lab-objects loopscope-classic-objects loopscope-inspector)
install(DIRECTORY "${folder}" DESTINATION ${LOOPSCOPE_PRIVATE_LIBDIR})
