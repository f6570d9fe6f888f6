# The player: the model, the course and the screens as WebAssembly. It is a project of its own,
# which cmake/web-player.sh builds.
cmake_minimum_required(VERSION 3.22)
project(loopscope-player LANGUAGES C CXX)

set(LIBRARIES "" CACHE PATH "The sources of imgui, libstb, md4c, yaml-cpp, fmtlib and nlohmann-json3")
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH visualizer)
cmake_path(GET visualizer PARENT_PATH root)

include(${root}/cmake/Unity.cmake)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Oz -fwasm-exceptions -fwrapv
  "-ffile-prefix-map=${root}/=" "-ffile-prefix-map=${LIBRARIES}/=")
# The desktop build has checked the format strings, which older {fmt} cannot do under this Clang.
add_compile_definitions(NDEBUG FMT_CONSTEVAL= IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW)
include_directories(SYSTEM ${LIBRARIES}/imgui ${LIBRARIES}/imgui/backends ${LIBRARIES}/libstb ${LIBRARIES}/md4c/src
  ${LIBRARIES}/yaml-cpp/include ${LIBRARIES}/fmtlib/include ${LIBRARIES}/nlohmann-json3/include)

file(GLOB yaml_sources ${LIBRARIES}/yaml-cpp/src/*.cpp)
add_library(yaml STATIC ${yaml_sources})
set_target_properties(yaml PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(yaml PRIVATE -w "SHELL:-include cstdint")

file(CONFIGURE OUTPUT stb_image.c CONTENT "#include <stb_image.h>\n")
file(GLOB imgui_sources ${LIBRARIES}/imgui/imgui*.cpp)
add_library(libraries STATIC ${imgui_sources} ${LIBRARIES}/imgui/backends/imgui_impl_opengl3.cpp
  ${LIBRARIES}/md4c/src/md4c.c ${LIBRARIES}/fmtlib/src/format.cc ${PROJECT_BINARY_DIR}/stb_image.c)
target_compile_definitions(libraries PRIVATE STB_IMAGE_IMPLEMENTATION STBI_ONLY_PNG STBI_ONLY_JPEG)
target_compile_options(libraries PRIVATE -w)

set(patterns trace model explain course ui web)
list(TRANSFORM patterns REPLACE ".+" "${visualizer}/\\0/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
file(GLOB inspector ${visualizer}/course/inspector/*.cpp)  # which is linked into labs
list(REMOVE_ITEM sources ${inspector})

add_executable(player ${sources})
loopscope_compile_by_part(player)
target_include_directories(player PRIVATE ${visualizer} ${root})
target_precompile_headers(player PRIVATE <algorithm> <array> <chrono> <filesystem> <functional> <map>
  <memory> <optional> <set> <span> <string> <vector> <fmt/format.h> <fmt/ranges.h>)
target_link_libraries(player PRIVATE libraries yaml)
# A higher level would run Binaryen over the whole program, which takes long and saves little.
target_link_options(player PRIVATE -O1 -fwasm-exceptions -lembind -sASSERTIONS=1 -sENVIRONMENT=web
  -sMODULARIZE -sEXPORT_NAME=createPlayer -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sDYNAMIC_EXECUTION=0)
