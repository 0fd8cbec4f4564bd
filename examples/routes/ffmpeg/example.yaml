# One second of a test card and a tone, at two qualities. Your own clip would go in `media`.
version: tenon.ffmpeg/1
axes:
  crf: [18, 36]
filters: |
  testsrc2=size=160x90:rate=25, drawtext=text=<caption>:fontcolor=white:x=8:y=h-20;
  sine=frequency=440
parameters:
  caption: "Quality: ${{ axes.crf }}"
duration: 1
video:
  crf: ${{ axes.crf }}
