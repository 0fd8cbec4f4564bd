version: tenon.ngspice/1
axes:
  resistance: [1000, 2200]
netlist: example.cir
parameters:
  r: ${{ axes.resistance }}
