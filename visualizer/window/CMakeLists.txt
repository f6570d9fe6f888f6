set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)
find_package(glfw3 REQUIRED)
find_package(Fontconfig REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

loopscope_sources(sources)
add_library(loopscope-window STATIC ${sources})
target_link_libraries(loopscope-window PUBLIC loopscope-views
  PRIVATE glfw OpenGL::GL Fontconfig::Fontconfig PkgConfig::STB ${CMAKE_DL_LIBS})

# Debian's Dear ImGui keeps its back ends' headers in a folder of their own.
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIRS} ${imgui_DIR}/../../../include
  PATH_SUFFIXES backends REQUIRED)
target_include_directories(loopscope-window SYSTEM PRIVATE ${IMGUI_BACKENDS_DIR})
