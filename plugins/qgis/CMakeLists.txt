tenon_add_plugin(qgis
  SOURCES qgis.cpp layer_files.cpp
  EMBED schema.json entry.py
  DRIVER driver
  EXAMPLE ${route_examples}/qgis)
