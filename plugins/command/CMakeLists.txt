tenon_add_plugin(command
  SOURCES command.cpp shell_words.cpp values_file.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/command)
