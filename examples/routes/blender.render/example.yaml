version: tenon.blender.render/1
axes:
  roughness: [0.1, 0.6]
script: example.py
properties:
  materials["Paint"].node_tree.nodes["Principled BSDF"].inputs["Roughness"].default_value:
    ${{ axes.roughness }}
engine: cycles
samples: 16
resolution: [96, 72]
