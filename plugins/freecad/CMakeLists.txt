tenon_add_plugin(freecad
  SOURCES freecad.cpp part.cpp assembly.cpp check.cpp document.cpp model_files.cpp
  EMBED
    schema.json assembly.schema.json common_fields.json
    part.py assembly.py
    tenon_export.py tenon_fcstd.py tenon_measure.py tenon_model.py tenon_settings.py
    example.yaml assembly.example.yaml example.py)
