tenon_add_tests(reference tenon_host)

add_test(NAME reference/up_to_date
  COMMAND /usr/bin/python3 ${PROJECT_SOURCE_DIR}/docs/reference/generate.py --check $<TARGET_FILE:tenon>)
