tenon_add_tests(commands)
