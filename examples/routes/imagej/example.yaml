version: tenon.imagej/1
axes:
  level: [50, 150]
image: example.pgm
measure:
  threshold: ["${{ axes.level }}", 255]
  pixel_size: 0.5
  unit: um
