tenon_add_plugin(plot
  SOURCES axis.cpp bins.cpp chart.cpp column.cpp fields.cpp figure.cpp frame.cpp limits.cpp
          marks.cpp palette.cpp plot.cpp svg.cpp ticks.cpp
  EMBED schema.json
  EXAMPLE ${route_examples}/plot)
