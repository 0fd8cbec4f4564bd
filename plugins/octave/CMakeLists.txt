file(GLOB driver_files CONFIGURE_DEPENDS driver/*.m)
tenon_add_plugin(octave
  SOURCES octave.cpp data_text.cpp model.cpp script.cpp statements.cpp
  EMBED schema.json example.yaml example.m ${driver_files})
