# Compiles the files of each part as one, which halves the time of a first build. A part is one of
# the visualizer's top folders, its screens, or any other folder. So two files of one part cannot
# each have a private name that is the same.
function(loopscope_compile_by_part target)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${root}")
    string(REGEX REPLACE "^(visualizer/(ui/screens|[a-z]+)).*" "\\1" part "${folder}")
    string(MAKE_C_IDENTIFIER "${part}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
