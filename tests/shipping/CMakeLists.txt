tenon_add_tests(shipping)
add_dependencies(test_shipping tenon tenon_reference)

# One source gives the plugin that misbehaves as it is told, and the three that cannot be loaded.
foreach(flaw SOUND WRONG_ABI NO_ENTRY UNDEFINED_SYMBOL)
  string(TOLOWER ${flaw} name)
  add_library(test_unruly_${name} MODULE unruly.c)
  target_link_libraries(test_unruly_${name} PRIVATE Tenon::abi)
  target_compile_definitions(test_unruly_${name} PRIVATE _GNU_SOURCE ${flaw})
  set_target_properties(test_unruly_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/unruly)
  add_dependencies(test_shipping test_unruly_${name})
endforeach()
