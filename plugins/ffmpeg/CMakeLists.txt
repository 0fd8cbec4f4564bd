tenon_add_plugin(ffmpeg
  SOURCES ffmpeg.cpp check.cpp container.cpp encoding.cpp endless.cpp filters.cpp graph.cpp
          inputs.cpp log.cpp plain_value.cpp playlists.cpp streams.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/ffmpeg)
