"""A washer. A parameter of the same name replaces each of these constants."""

import Part

outer_diameter = 20.0
bore = 8.0
thickness = 2.0

disc = Part.makeCylinder(outer_diameter / 2, thickness)
result = disc.cut(Part.makeCylinder(bore / 2, thickness))
