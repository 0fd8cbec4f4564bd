cmake_minimum_required(VERSION 3.25)
project(Tenon VERSION 0.1.0 LANGUAGES C CXX)

option(TENON_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TENON_INSTALL "Have Tenon installed with the project" ${PROJECT_IS_TOP_LEVEL})
option(TENON_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(TENON_BUNDLED_PLUGINS all CACHE STRING "The folders of plugins/ to build, or all")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
elseif(NOT TENON_INSTALL)
  # A parent project builds only what its own targets need.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Libraries from outside the system's folders are still found once installed.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# The build tree has the shape of an installed prefix, so the program finds its worker and its
# plugins the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(TENON_PLUGIN_DIRECTORY lib/tenon/plugins)
set(TENON_WORKER_DIRECTORY libexec/tenon)
set(TENON_DATA_DIRECTORY share/tenon)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${TENON_DATA_DIRECTORY})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples
  ${PROJECT_BINARY_DIR}/${TENON_DATA_DIRECTORY}/examples SYMBOLIC)

# sdk/cmake/TenonConfig.cmake.in finds those of them that the installed libraries link.
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS filesystem)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(pugixml REQUIRED)
find_library(TENON_YAML_LIBRARY yaml REQUIRED)
find_library(TENON_CSV_LIBRARY csv REQUIRED)

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# Unused code is dropped at link time: plugins are hashed and loaded, so small is quick.
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ takes each source of a unity file for a header, where a file-local base would be a mistake.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()
if(TENON_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

include(sdk/cmake/layer.cmake)
include(sdk/cmake/plugin.cmake)

add_subdirectory(sdk)
add_subdirectory(registry)
add_subdirectory(workflow)
add_subdirectory(framework)
add_subdirectory(plugins)

if(TENON_INSTALL)
  include(sdk/cmake/install.cmake)
endif()
if(TENON_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(sdk/cmake/debian/package.cmake)
endif()

if(TENON_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
