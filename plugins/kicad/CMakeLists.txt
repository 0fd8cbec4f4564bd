tenon_add_plugin(kicad
  SOURCES kicad.cpp fabrication_files.cpp
  EMBED schema.json
  DRIVER driver
  EXAMPLE ${route_examples}/kicad)
