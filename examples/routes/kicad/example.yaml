version: tenon.kicad/1
axes:
  track: [0.2, 0.3]
board: example.kicad_pcb
parameters:
  BATCH: A7
rules:
  min_track_width: ${{ axes.track }}
pictures:
  top: [F.Cu, F.SilkS, Edge.Cuts]
