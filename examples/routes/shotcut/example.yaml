# One project, rendered with a title in each language.
version: tenon.shotcut/1
axes:
  greeting: [Welcome, Bienvenue]
project: example.mlt
properties:
  title:
    argument: ${{ axes.greeting }}
