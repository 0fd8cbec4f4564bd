tenon_add_plugin(octave
  SOURCES octave.cpp data_text.cpp model.cpp script.cpp statements.cpp
  EMBED schema.json
  DRIVER driver
  EXAMPLE ${route_examples}/octave)
