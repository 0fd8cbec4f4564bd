find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS unit_test_framework)

# tests/support: scratch folders, running programs, and Boost.Test's `main`.
tenon_layer(support ${CMAKE_CURRENT_SOURCE_DIR}/support tenon_sdk Boost::unit_test_framework)
set_source_files_properties(support/paths.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "TENON_SOURCE=\"${PROJECT_SOURCE_DIR}\";TENON_BUILD=\"${PROJECT_BINARY_DIR}\"")
# The fuzzer has a `main` of its own.
set_source_files_properties(support/test_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Test code is not optimised, which halves its build time, and has its own precompiled headers.
add_library(tenon_test_precompiled OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(tenon_test_precompiled PRIVATE tenon_support)
target_compile_options(tenon_test_precompiled PRIVATE -O0 -fPIE)
get_target_property(common_headers tenon_precompiled PRECOMPILE_HEADERS)
target_precompile_headers(tenon_test_precompiled PRIVATE
  ${common_headers} <random> <boost/test/unit_test.hpp>)

# tenon_add_tests(<name> [<library>...])
#
# Builds the *_test.cpp files of the current folder, with the other sources there, as the program
# test_<name>. Each file x_test.cpp is one CTest test, and holds one suite, x_tests.
function(tenon_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources} ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(test_${name} PRIVATE tenon_support ${ARGN})
  target_compile_options(test_${name} PRIVATE -O0)
  target_precompile_headers(test_${name} REUSE_FROM tenon_test_precompiled)
  set_target_properties(test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

  foreach(source IN LISTS sources)
    if(source MATCHES "([^/]+)_test\\.cpp$")
      set(suite ${CMAKE_MATCH_1})
      add_test(NAME ${name}/${suite} COMMAND test_${name} --run_test=${suite}_tests)
      set_tests_properties(${name}/${suite} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endfunction()

file(GLOB test_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(test_list IN LISTS test_lists)
  cmake_path(GET test_list PARENT_PATH test_directory)
  add_subdirectory(${test_directory})
endforeach()
