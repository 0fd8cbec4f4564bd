configure_file(tenon_build.hpp.in ${PROJECT_BINARY_DIR}/include/evidence/tenon_build.hpp)

# From the bottom up. Each layer sees those that it links.
tenon_layer(store ${CMAKE_CURRENT_SOURCE_DIR}/store tenon_sdk)
tenon_layer(evidence ${CMAKE_CURRENT_SOURCE_DIR}/evidence tenon_store tenon_workflow)
tenon_layer(cache ${CMAKE_CURRENT_SOURCE_DIR}/cache tenon_evidence)
tenon_layer(runtime ${CMAKE_CURRENT_SOURCE_DIR}/runtime tenon_cache)
tenon_layer(parallel ${CMAKE_CURRENT_SOURCE_DIR}/parallel tenon_runtime)
tenon_layer(report ${CMAKE_CURRENT_SOURCE_DIR}/report tenon_runtime)
include(report/embed.cmake)
tenon_layer(host ${CMAKE_CURRENT_SOURCE_DIR}/host tenon_parallel tenon_report)
tenon_layer(cli ${CMAKE_CURRENT_SOURCE_DIR}/cli tenon_host CLI11::CLI11)
add_library(Tenon::host ALIAS tenon_host)

add_executable(tenon_worker runtime/main.cpp)
target_link_libraries(tenon_worker PRIVATE tenon_runtime)
set_target_properties(tenon_worker PROPERTIES
  OUTPUT_NAME tenon-worker
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TENON_WORKER_DIRECTORY})

add_executable(tenon cli/main.cpp)
target_link_libraries(tenon PRIVATE tenon_cli)
add_dependencies(tenon tenon_worker)
