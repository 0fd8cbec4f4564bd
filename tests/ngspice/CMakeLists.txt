tenon_add_tests(ngspice)
