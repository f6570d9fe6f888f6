find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# A trace may hold any number, and sums of them must stay defined.
add_compile_options(-fwrapv)

loopscope_add_subfolders()
foreach(target IN ITEMS loopscope loopscope-model loopscope-course loopscope-runner loopscope-views)
  if(TARGET ${target})
    loopscope_precompile(${target} filesystem functional map memory set string vector fmt/format.h)
  endif()
endforeach()
# Only the model and the runner handle every step. The rest builds sooner, and is fast enough.
foreach(target IN ITEMS loopscope loopscope-course loopscope-views loopscope-window)
  if(TARGET ${target} AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endforeach()
loopscope_ship(reactor)
loopscope_ship(lessons)
loopscope_ship(exercises)
loopscope_ship(reference)
loopscope_ship(examples)
