find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
  add_library(imgui::imgui ALIAS PkgConfig::IMGUI)
endif()

loopscope_library(ui OPTIMISE 1)
target_link_libraries(loopscope-ui PUBLIC loopscope-course loopscope-explain imgui::imgui
  PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

# Debian's Dear ImGui keeps its back ends' headers in a folder of their own.
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIRS} ${imgui_DIR}/../../../include
  PATH_SUFFIXES backends REQUIRED)
target_include_directories(loopscope-ui SYSTEM PUBLIC ${IMGUI_BACKENDS_DIR})
