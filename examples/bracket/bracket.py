"""An angle bracket with two bolt holes and a pad for the load. Lengths are in millimetres."""

import Part
from FreeCAD import Vector

thickness = 5.0
reach = 70.0
height = 36.0
width = 30.0
fillet = 6.0

along_x = Vector(1, 0, 0)
along_y = Vector(0, 1, 0)

# The inner corner is at the origin, so the pad's top is at z = 2 whatever the thickness.
corner = Vector(-thickness, 0, -thickness)
arm = Part.makeBox(reach + thickness, width, thickness, corner)
plate = Part.makeBox(thickness, width, height + thickness, corner)
pad = Part.makeCylinder(8, 2, Vector(reach - 12, width / 2, 0))

web = Part.makeBox(fillet, width, fillet)
web = web.cut(Part.makeCylinder(fillet, width, Vector(fillet, 0, fillet), along_y))

holes = [
    Part.makeCylinder(3.3, thickness, Vector(-thickness, y, height - 10), along_x)
    for y in (0.25 * width, 0.75 * width)
]

result = arm.fuse([plate, pad, web]).cut(holes).removeSplitter()
