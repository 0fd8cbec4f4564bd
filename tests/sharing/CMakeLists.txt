tenon_add_tests(sharing tenon_host)
