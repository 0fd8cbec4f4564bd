tenon_add_tests(apps_qgis)
