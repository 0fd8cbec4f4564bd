tenon_add_plugin(calculix
  SOURCES
    calculix.cpp cards.cpp parameters.cpp deck.cpp log.cpp
    frd_file.cpp stress.cpp fields.cpp dat_file.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/calculix)
