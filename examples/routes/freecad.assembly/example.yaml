version: tenon.freecad.assembly/1
parts:
  - name: lower
    script: example.py
  - name: upper
    script: example.py
    position: [0, 0, 2.5]
density: 7850
clearance: true
