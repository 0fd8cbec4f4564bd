cmake_minimum_required(VERSION 3.25)
project(series-plugin LANGUAGES C)

find_package(Tenon REQUIRED)

add_library(series MODULE series.c)
target_link_libraries(series PRIVATE Tenon::abi)
set_target_properties(series PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
