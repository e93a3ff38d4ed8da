# What `cmake --install` and `cpack` install.

# The program looks for these in share/zonescope, beside or above its folder, under the names that they have in the project.
set(shipped share/zonescope)
install(FILES README.md LICENSE DESTINATION ${shipped})
install(DIRECTORY docs assets DESTINATION ${shipped})
install(FILES third_party/NOTICES.md DESTINATION ${shipped}/third_party)

# Until it is installed it finds them beside itself, wherever the build folder is.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${shipped})
foreach(name README.md docs assets third_party)
  if(CMAKE_HOST_WIN32)  # where a link needs a right that users lack
    file(COPY ${name} DESTINATION ${PROJECT_BINARY_DIR}/${shipped})
  else()
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/${shipped}/${name} SYMBOLIC)
  endif()
endforeach()

set(CPACK_PACKAGE_NAME zonescope)
set(CPACK_PACKAGE_CONTACT "The Zonescope authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "timeline viewer for performance traces")
set(CPACK_PACKAGE_DESCRIPTION "Opens Chrome JSON, Tracy, Perfetto, systrace and QProfile traces, big or\ndamaged, and captures from running Tracy clients.")
set(CPACK_PACKAGE_HOMEPAGE_URL "${ZONESCOPE_HOMEPAGE}")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)

if(WIN32)
  include(packaging/windows/zip.cmake)
else()
  install(TARGETS zonescope DESTINATION bin)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(packaging/debian.cmake)
endif()
include(CPack)
