# The corner frequency of an RC low-pass filter, for twelve pairs of parts.
version: tenon.workflow/1

axes:
  resistance: [1000, 2200, 4700, 10000]
  capacitance: [10e-9, 47e-9, 100e-9]

nodes:
  filter:
    route: tenon.ngspice/1
    with:
      netlist: filter.cir
      parameters:
        r: ${{ axes.resistance }}
        c: ${{ axes.capacitance }}
      complex: db
    require:
      - values.corner > 100
