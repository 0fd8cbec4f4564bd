tenon_add_plugin(imagej
  SOURCES imagej.cpp driven_macros.cpp macro.cpp constant.cpp
  EMBED schema.json measure.ijm
  DRIVER driver
  EXAMPLE ${route_examples}/imagej)
