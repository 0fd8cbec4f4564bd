# tenon_embed(<target> <file>...)
#
# Compiles text files into a target. `#include "embedded/schema.json.hpp"` then declares
# `tenon::embedded::schema_json`, a std::string_view.
function(tenon_embed target)
  set(include_root ${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded)
  target_include_directories(${target} PRIVATE ${include_root})

  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(READ ${file} text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(CONFIGURE OUTPUT ${include_root}/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace tenon::embedded {
inline constexpr std::string_view @identifier@ = R"tenon_embedded(@text@)tenon_embedded";
}
]])
  endforeach()
endfunction()

# tenon_add_plugin(<name> SOURCES <file>... [EMBED <file>...] [DIRECTORY <output directory>])
#
# Builds <name>.so from the SDK alone, as the target tenon_plugin_<name>.
function(tenon_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 PLUGIN "" "DIRECTORY" "SOURCES;EMBED")
  if(NOT PLUGIN_DIRECTORY)
    set(PLUGIN_DIRECTORY ${PROJECT_BINARY_DIR}/${TENON_PLUGIN_DIRECTORY})
  endif()

  set(target tenon_plugin_${name})
  add_library(${target} MODULE ${PLUGIN_SOURCES})
  target_link_libraries(${target} PRIVATE Tenon::sdk Tenon::formats)
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} DEFINE_SYMBOL "" LIBRARY_OUTPUT_DIRECTORY ${PLUGIN_DIRECTORY})
  tenon_embed(${target} ${PLUGIN_EMBED})
  set_property(GLOBAL APPEND PROPERTY TENON_PLUGINS ${target})
endfunction()
