find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
  add_library(imgui::imgui ALIAS PkgConfig::IMGUI)
endif()

loopscope_sources(sources)
add_library(loopscope-views STATIC ${sources})
target_link_libraries(loopscope-views PUBLIC loopscope-course imgui::imgui)
