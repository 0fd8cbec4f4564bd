tenon_add_plugin(r
  SOURCES r.cpp rds.cpp words.cpp
  EMBED schema.json
  DRIVER driver
  EXAMPLE ${route_examples}/r)
