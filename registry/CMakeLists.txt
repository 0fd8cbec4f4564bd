tenon_layer(registry ${CMAKE_CURRENT_SOURCE_DIR} tenon_sdk ${CMAKE_DL_LIBS})
