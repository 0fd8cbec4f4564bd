tenon_add_plugin(ngspice
  SOURCES
    ngspice.cpp statements.cpp cards.cpp deck.cpp parameters.cpp driver.cpp rewrite.cpp
    raw_file.cpp vectors_writer.cpp vectors_check.cpp errors.cpp log.cpp
  EMBED schema.json finish.sp
  EXAMPLE ${route_examples}/ngspice)
