tenon_layer(sdk ${CMAKE_CURRENT_SOURCE_DIR}
  Boost::filesystem fmt::fmt OpenSSL::Crypto Threads::Threads ${TENON_CSV_LIBRARY})
tenon_embed(tenon_sdk shared_fields.json)
add_library(Tenon::sdk ALIAS tenon_sdk)

# This file defines Boost.JSON's functions, so its headers must see it first.
set_source_files_properties(boost_json.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
