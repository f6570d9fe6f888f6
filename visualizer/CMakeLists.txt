find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# A trace may hold any number, and sums of them must stay defined.
add_compile_options(-fwrapv)

# A file includes "FOLDER/file.h" from here, and the list of steps as "reactor/trace/step.h".
add_library(loopscope-headers INTERFACE)
target_include_directories(loopscope-headers INTERFACE . "${PROJECT_SOURCE_DIR}")

# The headers that nearly every file needs, read once for all the libraries.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(loopscope-precompiled OBJECT "${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(loopscope-precompiled PRIVATE fmt::fmt)
loopscope_precompile(loopscope-precompiled
  filesystem fstream functional map memory set string unordered_map vector fmt/format.h fmt/ranges.h)

# Makes loopscope-NAME of the .cpp files in the current folder and below it, apart from those in
# the subfolders named after EXCEPT. Optimising is most of a build, so each library says how much it
# needs: 2 to record or replay every step, 1 to draw or explain them, and 0 for the rest.
function(loopscope_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" OPTIMISE EXCEPT)
  set(library loopscope-${name})
  loopscope_sources(sources)
  foreach(part IN LISTS arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/visualizer/${name}/${part}")
  endforeach()
  add_library(${library} STATIC ${sources})
  target_link_libraries(${library} PUBLIC loopscope-headers fmt::fmt)
  loopscope_compile_by_part(${library})
  target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-O${arg_OPTIMISE}>)
  # Headers that were precompiled for optimising cannot be used without.
  if(arg_OPTIMISE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${library} REUSE_FROM loopscope-precompiled)
  endif()
endfunction()

# Each depends only on those before it.
foreach(folder IN ITEMS probe trace model explain export course runner ui serve desktop)
  add_subdirectory(${folder})
endforeach()
loopscope_ship(reactor)
loopscope_ship(lessons)
