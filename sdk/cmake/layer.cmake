# tenon_layer(<name> <directory> [<library>...])
#
# Builds the sources of one folder as the library tenon_<name>, whose headers are included as
# "tenon/<name>/...". Each layer has an include directory of its own, so a source file sees only
# the layers that its target links: an upward include does not compile.
function(tenon_layer name directory)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root}/tenon)
  file(CREATE_LINK ${directory} ${include_root}/tenon/${name} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/adaptor/formats/|/cli/reference/")

  add_library(tenon_${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/empty.cpp)
  target_include_directories(tenon_${name} PUBLIC
    $<BUILD_INTERFACE:${include_root}> $<INSTALL_INTERFACE:include>)
  target_link_libraries(tenon_${name} PUBLIC ${ARGN})
  tenon_precompile(tenon_${name})

  set_target_properties(tenon_${name} PROPERTIES
    EXPORT_NAME ${name}_layer TENON_DIRECTORY ${directory})
  set_property(GLOBAL APPEND PROPERTY TENON_LAYERS ${name})
endfunction()

# tenon_helper(<name> <source> <library>...)
#
# Builds tenon-<name>, a program that the host starts, as the target tenon_<name>.
function(tenon_helper name source)
  add_executable(tenon_${name} ${source})
  target_link_libraries(tenon_${name} PRIVATE ${ARGN})
  set_target_properties(tenon_${name} PROPERTIES
    OUTPUT_NAME tenon-${name}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TENON_WORKER_DIRECTORY})
  set_property(GLOBAL APPEND PROPERTY TENON_HELPERS tenon_${name})
endfunction()

# Offers a library to other projects as Tenon::<name>, fetched and installed alike.
function(tenon_offer name target)
  add_library(Tenon::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()

# Shares one precompiled copy of the library headers that nearly every file includes.
function(tenon_precompile target)
  target_precompile_headers(${target} REUSE_FROM tenon_precompiled)
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
add_library(tenon_precompiled OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(tenon_precompiled PRIVATE Boost::filesystem fmt::fmt)
target_precompile_headers(tenon_precompiled PRIVATE
  <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional> <set> <span> <string>
  <unordered_map> <vector> <boost/describe.hpp> <boost/filesystem/operations.hpp>
  <boost/filesystem/path.hpp> <boost/json/value.hpp> <boost/mp11.hpp> <fmt/format.h>)
