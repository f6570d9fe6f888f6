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

# What both builds of an engine have in common.
function(loopscope_compile_engine target name)
  set(reactor "${PROJECT_SOURCE_DIR}/reactor")
  loopscope_sources(own)
  file(GLOB shared CONFIGURE_DEPENDS "${reactor}/support/*.cpp" "${reactor}/backend/*.cpp")
  target_sources(${target} PRIVATE ${own} ${shared} "${reactor}/trace/trace.cpp")
  target_include_directories(${target} PRIVATE "${reactor}" "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(folder IN ITEMS ${name} common)
    target_include_directories(${target} PUBLIC
      "$<BUILD_INTERFACE:${reactor}/include/${folder}>"
      $<INSTALL_INTERFACE:include/loopscope/${folder}>)
  endforeach()
  target_compile_options(${target} PRIVATE
    -fvisibility=hidden -fvisibility-inlines-hidden -fno-semantic-interposition)
endfunction()

function(loopscope_link_engine target)
  target_link_libraries(${target} PUBLIC -pthread)
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/engine.map")
endfunction()

# loopscope-NAME, the library that users link. Its trace points are compiled away, and its files are
# compiled as one, so that the many short functions cost nothing. When loopscope runs a program that
# is linked to it, the traced build takes its place.
function(loopscope_untraced_engine name)
  set(engine loopscope-${name})
  add_library(${engine} SHARED)
  loopscope_compile_engine(${engine} ${name})
  loopscope_link_engine(${engine})
  target_compile_definitions(${engine} PRIVATE LOOPSCOPE_UNTRACED)
  # A project that fetches this one may have chosen no kind of build.
  target_compile_options(${engine} PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Release>>:-O3>)
  set_target_properties(${engine} PROPERTIES SOVERSION 1 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    EXPORT_COMPILE_COMMANDS OFF LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  install(TARGETS ${engine} EXPORT loopscope)
endfunction()

# loopscope-NAME-traced, in lib/loopscope, for the programs that loopscope runs; and its code as
# loopscope-NAME-objects, to link in order to reach the engine's insides.
function(loopscope_traced_engine name)
  set(engine loopscope-${name})
  add_library(${engine}-objects OBJECT)
  loopscope_compile_engine(${engine}-objects ${name})
  target_include_directories(${engine}-objects INTERFACE "${PROJECT_SOURCE_DIR}/reactor")
  # A lab replaces one file of the classic engine, so those stay apart.
  if(name STREQUAL classic)
    loopscope_precompile(${engine}-objects)
  else()
    set_target_properties(${engine}-objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()

  add_library(${engine}-traced SHARED $<TARGET_OBJECTS:${engine}-objects>)
  loopscope_link_engine(${engine}-traced)
  set_target_properties(${engine}-traced PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${LOOPSCOPE_PRIVATE_LIBDIR}")
  install(TARGETS ${engine}-traced DESTINATION ${LOOPSCOPE_PRIVATE_LIBDIR})
endfunction()

# Makes an engine of the .cpp files in the current folder and those that all engines share.
# The folder must hold heap_element.h (see reactor/support/min_heap.cpp), and the public headers
# must declare the C API with default visibility.
function(loopscope_engine name)
  loopscope_untraced_engine(${name})
  if(LOOPSCOPE_VISUALIZER OR LOOPSCOPE_TESTS)
    loopscope_traced_engine(${name})
  endif()
  loopscope_ship_headers(${name})
  loopscope_pkg_config(${name})
endfunction()
