tenon_add_plugin(cantera
  SOURCES cantera.cpp fields.cpp mechanisms.cpp
  EMBED schema.json
  DRIVER driver
  EXAMPLE ${route_examples}/cantera)
