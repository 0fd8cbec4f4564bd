tenon_add_tests(language)
add_dependencies(test_language tenon)
