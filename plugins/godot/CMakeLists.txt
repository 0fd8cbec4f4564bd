tenon_add_plugin(godot
  SOURCES godot.cpp exact_numbers.cpp log.cpp project.cpp
  EMBED schema.json export_presets.cfg
  DRIVER driver
  EXAMPLE ${route_examples}/godot)
