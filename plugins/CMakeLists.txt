# Each folder is one plugin.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TENON_PLUGIN_DIRECTORY})
set(route_examples ${PROJECT_SOURCE_DIR}/examples/routes)

file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE /CMakeLists.txt "")

set(wanted ${TENON_BUNDLED_PLUGINS})
if("${wanted}" STREQUAL "all")
  set(wanted ${folders})
endif()

foreach(folder IN LISTS wanted)
  if(NOT folder IN_LIST folders)
    message(FATAL_ERROR "TENON_BUNDLED_PLUGINS names '${folder}', which is none of: ${folders}")
  endif()
  add_subdirectory(${folder})
endforeach()

# Whatever starts the host needs the programs and the plugins that it will look for.
get_property(helpers GLOBAL PROPERTY TENON_HELPERS)
get_property(bundled_plugins GLOBAL PROPERTY TENON_PLUGINS)
add_dependencies(tenon ${helpers} ${bundled_plugins})
add_dependencies(tenon_embedding ${helpers} ${bundled_plugins})
