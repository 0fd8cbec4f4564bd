tenon_add_tests(apps_shipping)
add_dependencies(test_apps_shipping tenon tenon_reference)

# The tests build these examples as projects of their own. They are targets here only for the
# linter, which is shown each source as a file by itself.
set(examples ${PROJECT_SOURCE_DIR}/examples)
tenon_add_plugin(example_cpp
  SOURCES ${examples}/cpp-plugin/plugin.cpp
  EMBED ${examples}/cpp-plugin/schema.json
  EXAMPLE ${examples}/cpp-plugin/example.yaml)

add_library(example_c MODULE ${examples}/c-plugin/series.c)
target_link_libraries(example_c PRIVATE Tenon::abi)

add_executable(example_embedding ${examples}/embedding/embedding.cpp)
target_link_libraries(example_embedding PRIVATE Tenon::host)

set_target_properties(tenon_plugin_example_cpp example_c example_embedding PROPERTIES
  EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)

# It is the longest of all tests and takes one CPU, so it starts first.
set_tests_properties(apps_shipping/fetched_source PROPERTIES COST 1000 TIMEOUT 1200)
