version: tenon.qgis/1
axes:
  setback: [10, 25]
algorithm: native:buffer
layers:
  INPUT: example.geojson
parameters:
  DISTANCE: ${{ axes.setback }}
  JOIN_STYLE: Miter
outputs:
  OUTPUT: zones.gpkg
