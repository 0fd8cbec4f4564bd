# The reader stands apart, so that tests and fuzzers can call it on a string of bytes.
add_library(tenon_premiere_reader STATIC
  expectations.cpp objects.cpp project.cpp tables.cpp timecode.cpp)
target_include_directories(tenon_premiere_reader INTERFACE ..)
target_link_libraries(tenon_premiere_reader PUBLIC Tenon::formats)
tenon_precompile(tenon_premiere_reader)

tenon_add_plugin(premiere
  SOURCES premiere.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/premiere)
target_link_libraries(tenon_plugin_premiere PRIVATE tenon_premiere_reader)
