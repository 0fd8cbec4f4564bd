tenon_layer(sdk ${CMAKE_CURRENT_SOURCE_DIR}
  Boost::filesystem fmt::fmt OpenSSL::Crypto Threads::Threads ${TENON_CSV_LIBRARY})
tenon_embed(tenon_sdk shared_fields.json
  adaptor/script_fields.json adaptor/start.py adaptor/tenon_driver.py adaptor/tenon_script.py
  adaptor/virtual_display.bash)
add_library(Tenon::sdk ALIAS tenon_sdk)

# This file defines Boost.JSON's functions, so its headers must see it first.
set_source_files_properties(boost_json.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

# The readers of file formats stand apart, so that the host, and a plugin that calls none of them,
# loads none of their libraries.
file(GLOB format_sources CONFIGURE_DEPENDS adaptor/formats/*.cpp)
add_library(tenon_formats STATIC ${format_sources})
target_link_libraries(tenon_formats PUBLIC tenon_sdk LibArchive::LibArchive ZLIB::ZLIB pugixml::pugixml)
tenon_precompile(tenon_formats)
add_library(Tenon::formats ALIAS tenon_formats)
