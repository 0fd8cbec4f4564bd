# tenon_embed(<target> <file>...)
#
# Compiles text files into a target. For schema.json, `#include "embedded.hpp"` then declares
# `tenon::embedded::schema_json`, a std::string_view.
function(tenon_embed target)
  foreach(file IN LISTS ARGN)
    _tenon_string_literal(${file} name literal)
    string(MAKE_C_IDENTIFIER ${name} identifier)
    _tenon_declare(${target} ${identifier}
      "constexpr std::string_view ${identifier} = ${literal};")
  endforeach()
endfunction()

# tenon_embed_files(<target> <identifier> <file or folder>...)
#
# The same for a set of files, as `tenon::embedded::<identifier>`, a std::map from name to text.
# A folder stands for the files directly in it.
function(tenon_embed_files target identifier)
  set(entries "")
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path)
    set(files ${path})
    if(IS_DIRECTORY ${path})
      file(GLOB files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${path}/*)
    endif()

    foreach(file IN LISTS files)
      _tenon_string_literal(${file} name literal)
      string(APPEND entries "{\"${name}\", ${literal}},\n")
    endforeach()
  endforeach()

  _tenon_declare(${target} ${identifier}
    "inline const std::map<std::string, std::string> ${identifier} = {\n${entries}};")
endfunction()

function(_tenon_string_literal file name_variable literal_variable)
  cmake_path(ABSOLUTE_PATH file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})

  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  set(${name_variable} ${name} PARENT_SCOPE)
  set(${literal_variable} "R\"tenon_embedded(${text})tenon_embedded\"" PARENT_SCOPE)
endfunction()

# Each declaration has a header of its own, and embedded.hpp includes them all.
function(_tenon_declare target identifier declaration)
  set(include_root ${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded)
  file(CONFIGURE OUTPUT ${include_root}/embedded/${identifier}.hpp @ONLY CONTENT [[
#include <map>
#include <string>
#include <string_view>
namespace tenon::embedded {
@declaration@
}
]])

  get_target_property(earlier ${target} TENON_EMBEDDED)
  set_property(TARGET ${target} APPEND_STRING PROPERTY TENON_EMBEDDED
    "#include \"embedded/${identifier}.hpp\"\n")
  if(NOT earlier)
    target_include_directories(${target} PRIVATE ${include_root})
    file(GENERATE OUTPUT ${include_root}/embedded.hpp
      CONTENT "#pragma once\n$<TARGET_PROPERTY:${target},TENON_EMBEDDED>")
  endif()
endfunction()

# tenon_add_plugin(<name> SOURCES <file>... [EMBED <file>...] [DRIVER <file or folder>...]
#                  [EXAMPLE <file or folder>...] [DIRECTORY <output directory>])
#
# Builds <name>.so from the SDK alone, as the target tenon_plugin_<name>. DRIVER and EXAMPLE become
# the sets `tenon::embedded::driver` and `tenon::embedded::example`. Without DIRECTORY the library
# goes where any other would.
function(tenon_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 PLUGIN "" "DIRECTORY" "SOURCES;EMBED;DRIVER;EXAMPLE")
  if(PLUGIN_UNPARSED_ARGUMENTS OR NOT PLUGIN_SOURCES)
    message(FATAL_ERROR "expected tenon_add_plugin(${name} SOURCES <file>... [EMBED <file>...] "
      "[DRIVER <folder>] [EXAMPLE <folder>] [DIRECTORY <folder>])")
  endif()
  if(PLUGIN_DIRECTORY)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PLUGIN_DIRECTORY})
  endif()

  set(target tenon_plugin_${name})
  add_library(${target} MODULE ${PLUGIN_SOURCES})
  target_link_libraries(${target} PRIVATE Tenon::sdk Tenon::formats)
  target_link_options(${target} PRIVATE
    LINKER:--gc-sections LINKER:--as-needed LINKER:--exclude-libs,ALL)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} DEFINE_SYMBOL ""
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  set_property(GLOBAL APPEND PROPERTY TENON_PLUGINS ${target})

  tenon_embed(${target} ${PLUGIN_EMBED})
  if(PLUGIN_DRIVER)
    tenon_embed_files(${target} driver ${PLUGIN_DRIVER})
  endif()
  if(PLUGIN_EXAMPLE)
    tenon_embed_files(${target} example ${PLUGIN_EXAMPLE})
  endif()
endfunction()
