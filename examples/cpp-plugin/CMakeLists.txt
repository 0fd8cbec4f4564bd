cmake_minimum_required(VERSION 3.25)
project(sorter-plugin LANGUAGES CXX)

find_package(Tenon REQUIRED)
tenon_add_plugin(sorter SOURCES plugin.cpp EMBED schema.json EXAMPLE example.yaml words.txt)
install(TARGETS tenon_plugin_sorter DESTINATION lib/tenon/plugins)

enable_testing()
set(plugin $<TARGET_FILE:tenon_plugin_sorter>)
add_test(NAME conformance COMMAND Tenon::tenon plugin check ${plugin})
add_test(NAME example COMMAND bash ${PROJECT_SOURCE_DIR}/test.sh $<TARGET_FILE:Tenon::tenon> ${plugin})
