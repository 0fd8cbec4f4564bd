tenon_add_plugin(r
  SOURCES r.cpp rds.cpp words.cpp
  EMBED schema.json example.yaml example.R driver.R parameters.R values.R)
