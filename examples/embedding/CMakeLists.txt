cmake_minimum_required(VERSION 3.25)
project(embedding LANGUAGES CXX)

find_package(Tenon REQUIRED)

add_executable(embedding embedding.cpp)
target_link_libraries(embedding PRIVATE Tenon::host)
