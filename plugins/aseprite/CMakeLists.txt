# The reader stands apart, so that tests and fuzzers can call it on a string of bytes.
add_library(tenon_aseprite_reader STATIC
  blend.cpp chunks.cpp layout.cpp picture.cpp renderer.cpp selection.cpp sheet.cpp sheet_data.cpp
  sprite.cpp)
target_include_directories(tenon_aseprite_reader INTERFACE ..)
target_link_libraries(tenon_aseprite_reader PUBLIC Tenon::formats)
# A fused multiply-add would round some blend modes differently from one processor to the next.
target_compile_options(tenon_aseprite_reader PRIVATE -ffp-contract=off)
tenon_precompile(tenon_aseprite_reader)

tenon_add_plugin(aseprite
  SOURCES aseprite.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/aseprite)
target_link_libraries(tenon_plugin_aseprite PRIVATE tenon_aseprite_reader)
