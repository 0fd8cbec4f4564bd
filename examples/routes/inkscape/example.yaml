# A card for each share, with a bar of that length.
version: tenon.inkscape/1
axes:
  share: [25, 75]
drawing: example.svg
text:
  caption: ${{ axes.share }}% done
attributes:
  bar:
    width: ${{ axes.share * 1.8 }}
    fill: "#cc0000"
formats: [png, svg, pdf]
