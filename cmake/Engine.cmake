# How an engine is built and installed.

# Makes reactor/include/NAME appear as include/loopscope/NAME, both built and installed.
function(loopscope_ship_headers name)
  set(headers "${PROJECT_SOURCE_DIR}/reactor/include/${name}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/loopscope")
  file(CREATE_LINK "${headers}" "${PROJECT_BINARY_DIR}/include/loopscope/${name}" SYMBOLIC)
  install(DIRECTORY "${headers}" DESTINATION include/loopscope)
endfunction()

# Writes the pkg-config module, which finds everything relative to itself.
function(loopscope_pkg_config name)
  set(folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  set(module "${PROJECT_BINARY_DIR}/pkgconfig/loopscope-${name}.pc")
  file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/engine.pc.in" "${module}" @ONLY)
  install(FILES "${module}" DESTINATION "${folder}")
endfunction()

# Makes an engine of the .cpp files in the current folder and those that all engines share.
# The folder must hold heap_element.h (see reactor/support/min_heap.cpp), and the public headers
# must declare the C API with default visibility. The targets are:
#   loopscope-NAME          the static library that users link
#   loopscope-NAME-shared   lib/loopscope/libloopscope-NAME.so, for the programs that loopscope runs
#   loopscope-NAME-objects  the code of both; link it to reach the engine's insides
function(loopscope_engine name)
  set(engine loopscope-${name})
  set(reactor "${PROJECT_SOURCE_DIR}/reactor")
  loopscope_sources(own)
  file(GLOB shared CONFIGURE_DEPENDS "${reactor}/support/*.cpp" "${reactor}/backend/*.cpp")

  add_library(${engine}-objects OBJECT ${own} ${shared} "${reactor}/trace/trace.cpp")
  target_include_directories(${engine}-objects
    PUBLIC "${reactor}" "${reactor}/include/${name}" "${reactor}/include/common"
    PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${engine}-objects PRIVATE
    -fvisibility=hidden -fvisibility-inlines-hidden -fno-semantic-interposition)

  loopscope_precompile(${engine}-objects)

  add_library(${engine} STATIC $<TARGET_OBJECTS:${engine}-objects>)
  foreach(folder IN ITEMS ${name} common)
    target_include_directories(${engine} INTERFACE
      "$<BUILD_INTERFACE:${reactor}/include/${folder}>"
      $<INSTALL_INTERFACE:include/loopscope/${folder}>)
  endforeach()
  target_link_libraries(${engine} INTERFACE stdc++ -pthread)  # a C program's link adds neither
  install(TARGETS ${engine} EXPORT loopscope)

  add_library(${engine}-shared SHARED $<TARGET_OBJECTS:${engine}-objects>)
  set_target_properties(${engine}-shared PROPERTIES OUTPUT_NAME ${engine}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${LOOPSCOPE_PRIVATE_LIBDIR}")
  target_link_options(${engine}-shared PRIVATE -pthread LINKER:-Bsymbolic-functions
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/engine.map")
  install(TARGETS ${engine}-shared DESTINATION ${LOOPSCOPE_PRIVATE_LIBDIR})

  loopscope_ship_headers(${name})
  loopscope_pkg_config(${name})
endfunction()
