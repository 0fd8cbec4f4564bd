version: tenon.paraview/1
data: example.vtk
filters:
  - type: Clip
    properties: {ClipType: Scalar, Scalars: temperature, Value: 40, Invert: false}
values:
  hot_volume: {measure: volume}
  mean_temperature: {measure: mean, array: temperature}
exports:
  table: {format: csv}
images:
  picture: {color: temperature, representation: Surface With Edges, size: [480, 300]}
