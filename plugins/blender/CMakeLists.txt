tenon_add_plugin(blender
  SOURCES
    blender.cpp export.cpp render.cpp
    blend_stream.cpp blend_structs.cpp blend_contents.cpp blend_settling.cpp
    scene_files.cpp scene_names.cpp mesh_references.cpp mesh_files.cpp used_files.cpp
  EMBED schema.json render.schema.json common_fields.json export.py render.py
  DRIVER driver
  EXAMPLE ${route_examples}/blender)
tenon_embed_files(tenon_plugin_blender render_example ${route_examples}/blender.render)
