version: tenon.octave/1
axes:
  damping: [0.2, 0.5]
script: example.m
parameters:
  damping: ${{ axes.damping }}
values: [overshoot, peak_time]
