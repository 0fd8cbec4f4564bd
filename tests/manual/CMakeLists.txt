# These take the commands from the pages of the manual, and run them.
foreach(suite pages mentions)
  add_test(NAME manual/${suite}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
  set_tests_properties(manual/${suite} PROPERTIES
    ENVIRONMENT TENON=$<TARGET_FILE:tenon> TIMEOUT 600)
endforeach()
