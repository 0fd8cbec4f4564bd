version: tenon.blender/1
axes:
  count: [3, 5]
script: example.py
parameters:
  rise: 0.25
properties:
  objects["Stairs"].modifiers["Steps"].count: ${{ axes.count }}
formats: [blend, glb, stl]
