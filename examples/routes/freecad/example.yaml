version: tenon.freecad/1
axes:
  bore: [8, 10]
script: example.py
parameters:
  bore: ${{ axes.bore }}
density: 7850
formats: [step, stl]
