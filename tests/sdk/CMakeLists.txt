tenon_add_tests(sdk)
