tenon_add_plugin(paraview
  SOURCES paraview.cpp check.cpp log.cpp data_files.cpp references.cpp
  EMBED
    schema.json main.py
    tenon_arrays.py tenon_camera.py tenon_images.py tenon_pipeline.py
    tenon_properties.py tenon_values.py
    example.yaml example.vtk)
