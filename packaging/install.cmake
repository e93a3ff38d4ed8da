# What `cmake --install` and `cpack` install.
include(GNUInstallDirs)

# The program looks for these in ../share/zonescope, under the names that they have in the project.
set(shipped share/zonescope)
install(TARGETS zonescope DESTINATION bin)
install(FILES README.md LICENSE DESTINATION ${shipped})
install(DIRECTORY docs assets DESTINATION ${shipped})
install(FILES third_party/NOTICES.md DESTINATION ${shipped}/third_party)

# Until it is installed it finds them beside itself, wherever the build folder is.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${shipped})
foreach(name README.md docs assets third_party)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/${shipped}/${name} SYMBOLIC)
endforeach()

install(FILES packaging/zonescope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/zonescope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES packaging/zonescope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES packaging/zonescope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/zonescope RENAME copyright)

# These are compiled into the program, so their licences go with it.
foreach(package libimgui-dev libcli11-dev libprotozero-dev libutfcpp-dev nlohmann-json3-dev python3-glad)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${shipped}/third_party RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME zonescope)
set(CPACK_PACKAGE_CONTACT "The Zonescope authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "timeline viewer for performance traces")
set(CPACK_PACKAGE_DESCRIPTION "Opens Chrome JSON, Tracy, Perfetto, systrace and QProfile traces, big or\ndamaged, and captures from running Tracy clients.")
set(CPACK_PACKAGE_HOMEPAGE_URL "${ZONESCOPE_HOMEPAGE}")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are opened at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libgl1-mesa-dri, fonts-inter, fonts-fork-awesome, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-droid-fallback, xdg-utils")
include(CPack)
