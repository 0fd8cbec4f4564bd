tenon_add_plugin(prusaslicer
  SOURCES prusaslicer.cpp settings.cpp bundle.cpp toolpath.cpp gcode.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/prusaslicer)
