tenon_add_tests(apps_chain)
