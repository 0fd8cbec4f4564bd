tenon_add_plugin(shotcut
  SOURCES shotcut.cpp check.cpp clips.cpp consumer.cpp cuts.cpp lengths.cpp pixel_formats.cpp
          project.cpp properties.cpp references.cpp service.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/shotcut)
