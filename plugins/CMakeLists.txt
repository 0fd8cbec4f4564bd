# Each folder is one plugin.
set(route_examples ${PROJECT_SOURCE_DIR}/examples/routes)
file(GLOB plugin_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(plugin_list IN LISTS plugin_lists)
  cmake_path(GET plugin_list PARENT_PATH plugin_directory)
  add_subdirectory(${plugin_directory})
endforeach()

get_property(bundled_plugins GLOBAL PROPERTY TENON_PLUGINS)
add_dependencies(tenon ${bundled_plugins})
