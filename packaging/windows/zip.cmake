# A folder that runs wherever it is unpacked.
install(TARGETS zonescope zonescope-window DESTINATION .)
install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)

find_file(ZONESCOPE_ICON_FONT forkawesome-webfont.ttf PATHS /share/fonts/truetype/fork-awesome REQUIRED
  DOC "Fork Awesome, which has the icons")
file(COPY ${ZONESCOPE_ICON_FONT} DESTINATION ${PROJECT_BINARY_DIR}/${shipped}/fonts)
install(FILES ${ZONESCOPE_ICON_FONT} DESTINATION ${shipped}/fonts)

# Every library is linked in, so the licences that scripts/cross has gathered go with it.
if(ZONESCOPE_LIBRARIES)
  install(DIRECTORY ${ZONESCOPE_LIBRARIES}/licences DESTINATION . PATTERN doctest* EXCLUDE)
endif()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME zonescope-${PROJECT_VERSION}-windows-x64)
