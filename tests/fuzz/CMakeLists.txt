option(TENON_FUZZ "Build tenon-fuzz. It needs clang and -fsanitize=fuzzer-no-link" OFF)

file(GLOB target_sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(tenon_fuzz_targets STATIC ${target_sources}
  ../plugins_readers/premiere_files.cpp ../plugins_readers/sprite_files.cpp
  ../validator/schema_cases.cpp ../workflow/echo_route.cpp ../workflow/study.cpp)
target_include_directories(tenon_fuzz_targets INTERFACE targets)
target_link_libraries(tenon_fuzz_targets
  PUBLIC tenon_support tenon_host PRIVATE tenon_aseprite_reader tenon_premiere_reader)

tenon_add_tests(fuzz tenon_fuzz_targets)
target_sources(test_fuzz PRIVATE ../plugins_readers/hostile_files.cpp)
add_dependencies(test_fuzz tenon)

add_library(tenon_fuzz_entry_points OBJECT EXCLUDE_FROM_ALL libfuzzer/entry_points.cpp)
target_link_libraries(tenon_fuzz_entry_points PUBLIC tenon_fuzz_targets)

if(TENON_FUZZ)
  add_executable(tenon_fuzz)
  target_link_libraries(tenon_fuzz PRIVATE tenon_fuzz_entry_points)
  target_link_options(tenon_fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(tenon_fuzz PROPERTIES
    OUTPUT_NAME tenon-fuzz RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_dependencies(tenon_fuzz tenon)
  tenon_precompile(tenon_fuzz_targets)
else()
  target_compile_options(tenon_fuzz_targets PRIVATE -O0 -fPIE)
  target_precompile_headers(tenon_fuzz_targets REUSE_FROM tenon_test_precompiled)
endif()
