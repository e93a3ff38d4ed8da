cmake_minimum_required(VERSION 3.25)
project(Zonescope VERSION 0.1.0 LANGUAGES C CXX)

option(ZONESCOPE_TESTS "Configure the tests and benchmarks; neither is part of the default target" ON)
option(ZONESCOPE_UNITY "Compile each folder as one. Off is slower, but shows a missing include and suits clangd" ON)
option(ZONESCOPE_WERROR "Treat compiler warnings as errors" ON)
set(ZONESCOPE_HOMEPAGE "" CACHE STRING "What the link to the project opens, in the place of the README")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, checkouts in different places share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

include(third_party/dependencies.cmake)

add_library(zonescope_options INTERFACE)
target_include_directories(zonescope_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(zonescope_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2
  -Wno-missing-field-initializers
  # gcc 12 reports impossible overlaps inside std::string (its bug 105329).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  # gcc takes the files of a folder that is compiled as one for headers.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
  # clang blames us for a call inside gcc 12's std::stable_sort.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${ZONESCOPE_WERROR}>:-Werror>)

# Most of the time for a file goes into the same library headers, so a folder is compiled as one.
function(zonescope_group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
    cmake_path(GET relative PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ZONESCOPE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Every .cpp file in a layer's folder belongs to it, so a new file needs no line here.
function(zonescope_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(zonescope_${name} STATIC ${sources})
  target_link_libraries(zonescope_${name} PUBLIC zonescope_options ${ARGN})
  zonescope_group_by_folder(zonescope_${name})
endfunction()

zonescope_layer(core Threads::Threads fmt::fmt absl::flat_hash_map absl::flat_hash_set absl::cleanup absl::strings
  PkgConfig::re2 PkgConfig::zstd PkgConfig::lz4 PkgConfig::isal PkgConfig::xxhash third_party::utf8 third_party::protozero
  SQLite::SQLite3 nlohmann_json::nlohmann_json)
target_compile_options(zonescope_core PRIVATE $<$<CONFIG:Release>:-O3>)
zonescope_layer(ui zonescope_core third_party::imgui Fontconfig::Fontconfig nlohmann_json::nlohmann_json)
zonescope_layer(app zonescope_ui third_party::glad glfw CLI11::CLI11 PkgConfig::stb)
set_source_files_properties(core/base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS "ZONESCOPE_VERSION=\"${PROJECT_VERSION}\";ZONESCOPE_HOMEPAGE=\"${ZONESCOPE_HOMEPAGE}\"")

add_executable(zonescope app/main.cpp)
target_link_libraries(zonescope PRIVATE zonescope_app)

include(packaging/install.cmake)

if(ZONESCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
