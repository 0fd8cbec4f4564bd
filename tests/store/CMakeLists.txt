tenon_add_tests(store tenon_store)
