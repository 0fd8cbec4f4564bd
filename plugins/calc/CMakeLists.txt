tenon_add_plugin(calc
  SOURCES calc.cpp outline.cpp place.cpp tables.cpp workbook.cpp
  EMBED
    schema.json example.yaml example.fods settings.xcu
    macro.py main.py tenon_cells.py tenon_office.py tenon_places.py tenon_stamps.py)
