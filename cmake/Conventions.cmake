# What every target of the project has in common.
include(GNUInstallDirs)
include("${CMAKE_CURRENT_LIST_DIR}/Unity.cmake")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build folder has the shape of an installation, so the program finds its files in one way:
# relative to itself.
set(LOOPSCOPE_PRIVATE_LIBDIR lib/loopscope)
set(LOOPSCOPE_DATADIR share/loopscope)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${LOOPSCOPE_WERROR}>:-Werror>
  $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${EMSCRIPTEN}>>>:-O2>
  # Trace points name their file relative to the project, as in "reactor/classic/loop.cpp".
  "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

# Sets `result` to the .cpp files in the current folder and below it.
function(loopscope_sources result)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS *.cpp)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Reading the standard headers once saves time. A compiler cache does better without.
function(loopscope_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(headers algorithm array chrono optional span string_view utility ${ARGN})
    list(TRANSFORM headers REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${headers})
  endif()
endfunction()

# Makes a folder of the project appear in share/loopscope, both built and installed.
function(loopscope_ship folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${LOOPSCOPE_DATADIR}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}"
    "${PROJECT_BINARY_DIR}/${LOOPSCOPE_DATADIR}/${folder}" SYMBOLIC)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/${folder}" DESTINATION ${LOOPSCOPE_DATADIR})
endfunction()

# Adds each subfolder that has a CMakeLists.txt.
function(loopscope_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()
