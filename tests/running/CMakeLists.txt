tenon_add_tests(running tenon_host)

# Programs that steps run: one linked statically, and one that uses a shared library.
add_executable(test_probe programs/probe.c)
target_link_libraries(test_probe PRIVATE Threads::Threads -static)

foreach(answer 1 2)
  add_library(test_answer${answer} SHARED programs/answer.c)
  target_compile_definitions(test_answer${answer} PRIVATE ANSWER=${answer})
  set_target_properties(test_answer${answer} PROPERTIES
    OUTPUT_NAME answer C_VISIBILITY_PRESET default
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/answer${answer})
endforeach()

add_executable(test_ask programs/ask.c)
target_link_libraries(test_ask PRIVATE test_answer1)

set_target_properties(test_probe test_ask PROPERTIES
  SKIP_BUILD_RPATH ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(test_running test_probe test_ask test_answer2)
