tenon_layer(sdk ${CMAKE_CURRENT_SOURCE_DIR}
  Boost::filesystem fmt::fmt OpenSSL::Crypto Threads::Threads ${TENON_CSV_LIBRARY})
tenon_embed(tenon_sdk rows_fields.json shared_fields.json
  adaptor/script_fields.json adaptor/workspace_fields.json
  adaptor/start.py adaptor/tenon_driver.py adaptor/tenon_script.py adaptor/virtual_display.bash)
target_compile_features(tenon_sdk INTERFACE cxx_std_20)
tenon_offer(sdk tenon_sdk)

# For a plugin that includes abi.h and nothing else.
add_library(tenon_abi INTERFACE)
target_include_directories(tenon_abi INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/sdk> $<INSTALL_INTERFACE:include>)
tenon_offer(abi tenon_abi)

# This file defines Boost.JSON's functions, so its headers must see it first.
set_source_files_properties(boost_json.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)

# This file calls what TENON_PLUGIN defines, so only a plugin may pull it in.
set_source_files_properties(plugin_hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The readers of file formats stand apart, so that the host, and a plugin that calls none of them,
# loads none of their libraries.
file(GLOB format_sources CONFIGURE_DEPENDS adaptor/formats/*.cpp)
add_library(tenon_formats STATIC ${format_sources})
target_link_libraries(tenon_formats PUBLIC tenon_sdk LibArchive::LibArchive ZLIB::ZLIB pugixml::pugixml)
tenon_precompile(tenon_formats)
tenon_offer(formats tenon_formats)
