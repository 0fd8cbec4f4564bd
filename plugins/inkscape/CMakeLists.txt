tenon_add_plugin(inkscape
  SOURCES inkscape.cpp actions.cpp attributes.cpp check.cpp drawing.cpp embedded_pictures.cpp
          links.cpp selector.cpp style.cpp text.cpp text_fonts.cpp values.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/inkscape)
