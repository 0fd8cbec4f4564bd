tenon_add_plugin(freecad
  SOURCES freecad.cpp part.cpp assembly.cpp check.cpp document.cpp model_files.cpp
  EMBED schema.json assembly.schema.json common_fields.json part.py assembly.py
  DRIVER driver
  EXAMPLE ${route_examples}/freecad)
tenon_embed_files(tenon_plugin_freecad assembly_example ${route_examples}/freecad.assembly)
