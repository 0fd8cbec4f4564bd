tenon_add_plugin(gmsh
  SOURCES
    gmsh.cpp script.cpp model.cpp parameters.cpp rewrite.cpp driver.cpp
    msh_file.cpp measure.cpp inp_elements.cpp inp_writer.cpp formats.cpp judge.cpp
  EMBED schema.json macros.geo
  EXAMPLE ${route_examples}/gmsh)
