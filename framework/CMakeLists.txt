configure_file(tenon_build.hpp.in ${PROJECT_BINARY_DIR}/include/evidence/tenon_build.hpp)

# From the bottom up. Each layer sees those that it links.
tenon_layer(store ${CMAKE_CURRENT_SOURCE_DIR}/store tenon_sdk)
tenon_layer(evidence ${CMAKE_CURRENT_SOURCE_DIR}/evidence tenon_store tenon_workflow)
tenon_embed_files(tenon_evidence record_schemas evidence/schemas)
tenon_layer(cache ${CMAKE_CURRENT_SOURCE_DIR}/cache tenon_evidence)
tenon_layer(runtime ${CMAKE_CURRENT_SOURCE_DIR}/runtime tenon_cache)
tenon_layer(parallel ${CMAKE_CURRENT_SOURCE_DIR}/parallel tenon_runtime)
tenon_layer(report ${CMAKE_CURRENT_SOURCE_DIR}/report tenon_runtime)
include(report/embed.cmake)
tenon_layer(host ${CMAKE_CURRENT_SOURCE_DIR}/host tenon_parallel tenon_report)
tenon_layer(cli ${CMAKE_CURRENT_SOURCE_DIR}/cli tenon_host CLI11::CLI11)

tenon_helper(worker runtime/main.cpp tenon_runtime)
tenon_helper(pack pack/main.cpp tenon_sdk LibArchive::LibArchive)

add_executable(tenon cli/main.cpp)
target_link_libraries(tenon PRIVATE tenon_cli)
add_executable(Tenon::tenon ALIAS tenon)

# The host for another program, which is told where the worker and the plugins are.
add_library(tenon_embedding INTERFACE)
target_link_libraries(tenon_embedding INTERFACE tenon_host)
target_compile_definitions(tenon_embedding INTERFACE
  "$<BUILD_INTERFACE:TENON_BUILT_PREFIX=\"${PROJECT_BINARY_DIR}\">"
  "$<INSTALL_INTERFACE:TENON_BUILT_PREFIX=\"$<INSTALL_PREFIX>\">")
tenon_offer(host tenon_embedding)

add_subdirectory(cli/reference)
