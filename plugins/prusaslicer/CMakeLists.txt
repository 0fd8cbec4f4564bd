tenon_add_plugin(prusaslicer
  SOURCES prusaslicer.cpp settings.cpp bundle.cpp toolpath.cpp gcode.cpp
  EMBED schema.json example.yaml example.ini example.obj)
