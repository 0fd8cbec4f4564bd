tenon_add_plugin(cantera
  SOURCES cantera.cpp fields.cpp mechanisms.cpp
  EMBED schema.json example.yaml main.py tenon_gas.py tenon_problems.py)
