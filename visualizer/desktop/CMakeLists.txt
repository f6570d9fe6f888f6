find_package(CLI11 REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(GIF REQUIRED)
find_package(glfw3 REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

loopscope_library(desktop OPTIMISE 0 EXCEPT main.cpp command_line.cpp)
target_link_libraries(loopscope-desktop PUBLIC loopscope-serve loopscope-runner loopscope-export
  PRIVATE glfw Fontconfig::Fontconfig GIF::GIF PkgConfig::stb PkgConfig::yaml PkgConfig::zip
  ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_compile_definitions(loopscope-desktop PRIVATE GL_GLEXT_PROTOTYPES)

add_executable(loopscope main.cpp command_line.cpp)
loopscope_compile_by_part(loopscope)
target_link_libraries(loopscope PRIVATE loopscope-desktop CLI11::CLI11)
target_compile_options(loopscope PRIVATE -O0)  # it only reads the command line
target_compile_definitions(loopscope PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")
set_target_properties(loopscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS loopscope DESTINATION bin)
