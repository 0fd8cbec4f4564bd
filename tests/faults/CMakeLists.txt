tenon_add_tests(faults)

# Preloaded into the program, to fail or kill it at a chosen file system call.
add_library(test_saboteur MODULE saboteur/calls.c saboteur/journal.c saboteur/strikes.c)
target_compile_definitions(test_saboteur PRIVATE _GNU_SOURCE)
target_compile_options(test_saboteur PRIVATE -U_FORTIFY_SOURCE -fno-sanitize=all)
set_target_properties(test_saboteur PROPERTIES
  PREFIX "" OUTPUT_NAME saboteur LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/lib)
add_dependencies(test_faults test_saboteur)
