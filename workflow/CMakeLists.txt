tenon_layer(workflow ${CMAKE_CURRENT_SOURCE_DIR} tenon_registry ${TENON_YAML_LIBRARY})
