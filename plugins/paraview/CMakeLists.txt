tenon_add_plugin(paraview
  SOURCES paraview.cpp check.cpp log.cpp data_files.cpp references.cpp
  EMBED schema.json
  DRIVER driver
  EXAMPLE ${route_examples}/paraview)
