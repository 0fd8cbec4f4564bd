tenon_add_tests(apps_r tenon_formats)
