tenon_add_plugin(table
  SOURCES table.cpp
  EMBED schema.json example.yaml)
