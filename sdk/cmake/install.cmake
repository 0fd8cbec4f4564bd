# What `cmake --install` copies, and the package that find_package(Tenon) reads. No installed file
# holds the prefix, so it can be moved.

include(CMakePackageConfigHelpers)

get_property(helpers GLOBAL PROPERTY TENON_HELPERS)
get_property(bundled_plugins GLOBAL PROPERTY TENON_PLUGINS)
install(TARGETS tenon EXPORT TenonTargets DESTINATION bin)
install(TARGETS ${helpers} DESTINATION ${TENON_WORKER_DIRECTORY})
install(TARGETS ${bundled_plugins} DESTINATION ${TENON_PLUGIN_DIRECTORY})

# The libraries and their headers.
get_property(layers GLOBAL PROPERTY TENON_LAYERS)
list(REMOVE_ITEM layers cli)
foreach(layer IN LISTS layers)
  install(TARGETS tenon_${layer} EXPORT TenonTargets DESTINATION lib/tenon)

  get_target_property(directory tenon_${layer} TENON_DIRECTORY)
  file(GLOB_RECURSE headers RELATIVE ${directory} CONFIGURE_DEPENDS
    ${directory}/*.hpp ${directory}/*.h)
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${directory}/${header} DESTINATION include/tenon/${layer}/${folder})
  endforeach()
endforeach()
install(TARGETS tenon_abi tenon_formats tenon_embedding EXPORT TenonTargets DESTINATION lib/tenon)

# The package. The build tree has it too, so a plugin can be built against a Tenon that was never
# installed.
set(package lib/cmake/Tenon)
set(built_package ${PROJECT_BINARY_DIR}/${package})
configure_file(${CMAKE_CURRENT_LIST_DIR}/TenonConfig.cmake.in ${built_package}/TenonConfig.cmake
  @ONLY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/plugin.cmake ${built_package}/plugin.cmake COPYONLY)
write_basic_package_version_file(${built_package}/TenonConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
export(EXPORT TenonTargets NAMESPACE Tenon:: FILE ${built_package}/TenonTargets.cmake)

install(EXPORT TenonTargets NAMESPACE Tenon:: DESTINATION ${package})
install(FILES
  ${built_package}/TenonConfig.cmake
  ${built_package}/TenonConfigVersion.cmake
  ${built_package}/plugin.cmake
  DESTINATION ${package})

# The manual keeps the checkout's shape, so that its links to the examples hold.
install(FILES README.md CHANGELOG.md DESTINATION ${TENON_DATA_DIRECTORY})
install(DIRECTORY docs examples DESTINATION ${TENON_DATA_DIRECTORY} USE_SOURCE_PERMISSIONS
  PATTERN outputs EXCLUDE PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY framework/evidence/schemas DESTINATION ${TENON_DATA_DIRECTORY})
