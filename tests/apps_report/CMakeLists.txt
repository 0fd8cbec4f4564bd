# These drive a browser and read JSON-LD, which is less work in Python.
foreach(suite command page crate crate_reader)
  add_test(NAME apps_report/${suite}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
  set_tests_properties(apps_report/${suite} PROPERTIES
    ENVIRONMENT "TENON=$<TARGET_FILE:tenon>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/manual"
    TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()
