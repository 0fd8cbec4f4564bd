version: tenon.calculix/1
axes:
  height: [10, 20]
deck: example.inp
parameters:
  height: ${{ axes.height }}
  force: 100
