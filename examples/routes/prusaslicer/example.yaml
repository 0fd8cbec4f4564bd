version: tenon.prusaslicer/1
axes:
  infill: [15, 60]
model: example.obj
profile: example.ini
settings:
  fill_density: ${{ axes.infill }}%
