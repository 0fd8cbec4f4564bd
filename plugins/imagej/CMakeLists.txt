tenon_add_plugin(imagej
  SOURCES imagej.cpp driven_macros.cpp macro.cpp macro_tokens.cpp
  EMBED schema.json example.yaml example.pgm measure.ijm start.sh Driver.java)
