tenon_add_tests(examples)
add_dependencies(test_examples tenon)
