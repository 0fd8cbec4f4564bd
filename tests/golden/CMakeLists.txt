tenon_add_tests(golden)
add_dependencies(test_golden tenon)
