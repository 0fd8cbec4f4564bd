version: tenon.gmsh/1
axes:
  radius: [6, 9]
geometry: example.geo
parameters:
  radius: ${{ axes.radius }}
size: 6
order: 2
groups:
  fixed: {x: min}
  pulled: {x: max}
format: inp
