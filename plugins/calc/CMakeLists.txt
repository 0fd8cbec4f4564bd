tenon_add_plugin(calc
  SOURCES calc.cpp outline.cpp place.cpp tables.cpp workbook.cpp
  EMBED schema.json settings.xcu macro.py
  DRIVER driver
  EXAMPLE ${route_examples}/calc)
