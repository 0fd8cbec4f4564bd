tenon_add_plugin(qgis
  SOURCES qgis.cpp layer_files.cpp
  EMBED
    schema.json example.yaml example.geojson
    entry.py main.py tenon_arguments.py tenon_results.py)
