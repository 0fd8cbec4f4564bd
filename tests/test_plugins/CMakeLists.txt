# Outside the installed plugins: tests reach it through --plugin-path or TENON_PLUGIN_PATH.
tenon_add_plugin(samples SOURCES samples.cpp DIRECTORY ${PROJECT_BINARY_DIR}/tests/plugins)
target_compile_options(tenon_plugin_samples PRIVATE -O0)
