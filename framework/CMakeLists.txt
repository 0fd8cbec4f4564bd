tenon_layer(store ${CMAKE_CURRENT_SOURCE_DIR}/store tenon_sdk)
