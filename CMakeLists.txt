cmake_minimum_required(VERSION 3.25)
project(Zonescope VERSION 0.1.0 LANGUAGES C CXX)

option(ZONESCOPE_TESTS "Configure the tests and benchmarks; neither is part of the default target" ON)
option(ZONESCOPE_UNITY "Compile each folder as one. Off is slower, but shows a missing include and suits clangd" ON)
option(ZONESCOPE_WERROR "Treat compiler warnings as errors" ON)
set(ZONESCOPE_HOMEPAGE "" CACHE STRING "What the link to the project opens, in the place of the README")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT MSVC)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT MSVC AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, checkouts in different places share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

include(third_party/dependencies.cmake)

add_library(zonescope_options INTERFACE)
target_include_directories(zonescope_options INTERFACE ${PROJECT_SOURCE_DIR})
if(MSVC)
  target_compile_options(zonescope_options INTERFACE /W3 /utf-8 /bigobj /permissive- /Zc:preprocessor
    /wd5030)  # it does not know gcc's attributes
else()
  target_compile_options(zonescope_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2
    -Wno-missing-field-initializers
    # On Arm a product and a sum would be rounded as one, and figures would differ in their last digit.
    -ffp-contract=off
    # gcc would clear and copy a struct with instructions that take longer to start than a call does.
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>>:-mstringop-strategy=libcall>
    # gcc 12 reports impossible overlaps inside std::string (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    # gcc takes the files of a folder that is compiled as one for headers.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    # On Arm it notes each pair of doubles that gcc 9 would have passed in another way.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>
    # clang blames us for a call inside gcc 12's std::stable_sort.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    $<$<BOOL:${ZONESCOPE_WERROR}>:-Werror>)
endif()

# The folders of core/platform that are this system's, and what they call.
if(WIN32)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13 AND NOT ZONESCOPE_LIBRARIES)
    message(FATAL_ERROR "This gcc garbles paths that are not ASCII, and its threads can hang. Use gcc 13 or later, or scripts/cross.")
  endif()
  set(own_systems windows)
  set(system_libraries dwrite ole32 opengl32 uuid ws2_32)
  target_compile_definitions(zonescope_options INTERFACE _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX=1)
  # As much stack for each thread as Linux gives.
  target_link_options(zonescope_options INTERFACE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
elseif(APPLE)
  set(own_systems posix macos)
  set(system_libraries Fontconfig::Fontconfig)
else()
  set(own_systems posix linux)
  set(system_libraries Fontconfig::Fontconfig third_party::glad third_party::dw third_party::elf)
endif()
set(other_systems posix linux macos windows)
list(REMOVE_ITEM other_systems ${own_systems})
list(JOIN other_systems | other_systems)

# Most of the time for a file goes into the same library headers, so a folder is compiled as one, and so are all
# the formats of one or two files.
function(zonescope_group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH folder)
    file(GLOB neighbours ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    list(LENGTH neighbours count)
    if(folder MATCHES "^core/formats/" AND count LESS 3 AND NOT folder MATCHES "/(json|container)$")
      set(folder small_formats)
    endif()
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ZONESCOPE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Every .cpp file in a layer's folder belongs to it, so a new file needs no line here.
function(zonescope_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/platform/(${other_systems})/")
  add_library(zonescope_${name} STATIC ${sources})
  target_link_libraries(zonescope_${name} PUBLIC zonescope_options ${ARGN})
  zonescope_group_by_folder(zonescope_${name})
endfunction()

zonescope_layer(core Threads::Threads fmt::fmt absl::flat_hash_map absl::flat_hash_set absl::cleanup absl::strings
  third_party::re2 third_party::zstd third_party::lz4 third_party::isal third_party::xxhash third_party::utf8cpp
  third_party::utf8proc third_party::protozero absl::int128 SQLite::SQLite3 nlohmann_json::nlohmann_json
  third_party::archive third_party::capstone $<TARGET_NAME_IF_EXISTS:third_party::iberty> ${system_libraries})
target_compile_options(zonescope_core PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O3>)
zonescope_layer(ui zonescope_core third_party::imgui third_party::md4c)

# The manual, the translation, the built-in SQL and the tables of kernel events are part of the program.
add_custom_command(OUTPUT zh_CN.mo DEPENDS ui/zh_CN.po VERBATIM
  COMMAND ${MSGFMT} --endianness=little --no-hash -o zh_CN.mo ${PROJECT_SOURCE_DIR}/ui/zh_CN.po)
file(GLOB embedded CONFIGURE_DEPENDS docs/*.md README.md CHANGELOG.md third_party/NOTICES.md
  core/sql/modules/*.sql core/formats/*/*.txt)
list(APPEND embedded ${PROJECT_BINARY_DIR}/zh_CN.mo)
add_custom_command(OUTPUT embedded.cc DEPENDS ${embedded} packaging/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded}" -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
          -DOUTPUT=embedded.cc -P ${PROJECT_SOURCE_DIR}/packaging/embed.cmake)
target_sources(zonescope_core PRIVATE ${PROJECT_BINARY_DIR}/embedded.cc)

zonescope_layer(app zonescope_ui third_party::glad glfw third_party::cli11 third_party::stb)
set_source_files_properties(core/base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS "ZONESCOPE_VERSION=\"${PROJECT_VERSION}\";ZONESCOPE_HOMEPAGE=\"${ZONESCOPE_HOMEPAGE}\"")

add_executable(zonescope app/main.cpp)
target_link_libraries(zonescope PRIVATE zonescope_app)
if(WIN32)
  # The same program again, for which Windows opens no console.
  enable_language(RC)
  add_executable(zonescope-window WIN32 app/main.cpp packaging/windows/zonescope.rc)
  target_link_libraries(zonescope-window PRIVATE zonescope_app)
  target_sources(zonescope PRIVATE packaging/windows/zonescope.rc)
  configure_file(packaging/windows/version.h.in version.h)
  set_source_files_properties(packaging/windows/zonescope.rc PROPERTIES
    INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR};${PROJECT_SOURCE_DIR}/packaging/windows")
  if(MSVC)
    target_link_options(zonescope PRIVATE /MANIFEST:NO)
    target_link_options(zonescope-window PRIVATE /MANIFEST:NO /ENTRY:mainCRTStartup)
  endif()
endif()

include(packaging/install.cmake)

if(ZONESCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
