tenon_add_plugin(kicad
  SOURCES kicad.cpp fabrication_files.cpp
  EMBED
    schema.json example.yaml example.kicad_pcb
    main.py tenon_board.py tenon_survey.py tenon_fabrication.py)
