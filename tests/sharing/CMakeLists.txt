tenon_add_tests(sharing)
