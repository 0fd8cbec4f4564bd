tenon_add_plugin(table
  SOURCES table.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/table)
