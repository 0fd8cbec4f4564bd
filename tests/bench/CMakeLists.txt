# Benchmarks print figures and are not tests. Build one by its name: bench_<file>.
add_executable(bench_store_read EXCLUDE_FROM_ALL store_read.cpp)
target_link_libraries(bench_store_read PRIVATE tenon_store tenon_support)
set_target_properties(bench_store_read PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
