install(FILES loopscope.desktop DESTINATION share/applications)
install(FILES loopscope.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES loopscope.1 DESTINATION share/man/man1)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md"
  "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION share/doc/loopscope)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION share/doc/loopscope)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The loopscope authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What it uses without linking it: lessons are compiled when they are opened.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "g++, libgl1, libgl1-mesa-dri, fonts-inter, fonts-jetbrains-mono, fonts-wqy-microhei")
include(CPack)
