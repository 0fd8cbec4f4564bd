# Compiles the page's own files, and Debian's D3 with its licence, into tenon_report.
find_file(TENON_D3 d3.min.js PATHS /usr/share/javascript/d3 REQUIRED
  DOC "D3 version 3, from the package libjs-d3")
find_file(TENON_D3_LICENCE copyright PATHS /usr/share/doc/libjs-d3 NO_DEFAULT_PATH REQUIRED
  DOC "The licence notice of that D3")
configure_file(${TENON_D3_LICENCE} d3-licence.txt COPYONLY)

tenon_embed(tenon_report ${TENON_D3} ${CMAKE_CURRENT_BINARY_DIR}/d3-licence.txt)
tenon_embed_files(tenon_report page ${CMAKE_CURRENT_LIST_DIR}/page)
