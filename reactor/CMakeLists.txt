include(../cmake/Engine.cmake)

loopscope_add_subfolders()

loopscope_ship_headers(common)
install(EXPORT loopscope FILE loopscope-config.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/loopscope)
