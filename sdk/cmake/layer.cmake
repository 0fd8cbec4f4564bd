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
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/adaptor/formats/")

  add_library(tenon_${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/empty.cpp)
  target_include_directories(tenon_${name} PUBLIC ${include_root})
  target_link_libraries(tenon_${name} PUBLIC ${ARGN})
  tenon_precompile(tenon_${name})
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
