tenon_add_plugin(inkscape
  SOURCES inkscape.cpp actions.cpp attributes.cpp check.cpp drawing.cpp embedded_pictures.cpp
          links.cpp text.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/inkscape)
