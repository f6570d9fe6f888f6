find_package(ZLIB REQUIRED)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)

loopscope_library(serve OPTIMISE 1)
target_link_libraries(loopscope-serve PUBLIC loopscope-ui
  PRIVATE PkgConfig::websockets ZLIB::ZLIB nlohmann_json::nlohmann_json)

set(page "${LOOPSCOPE_DATADIR}/serve")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${page}")
file(GLOB page_files CONFIGURE_DEPENDS page/* ../ui/page/input.js)
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK "${file}" "${PROJECT_BINARY_DIR}/${page}/${name}" SYMBOLIC)
endforeach()
install(FILES ${page_files} DESTINATION ${page})
