version: tenon.godot/1
axes:
  angle: [30, 45, 60]
scene: example.tscn
parameters:
  angle: ${{ axes.angle }}
  Ball:linear_damp: 0
settings:
  physics/2d/default_gravity: 100
values: {distance: distance, height: height}
