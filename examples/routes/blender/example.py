"""A flight of stairs. A parameter of the same name replaces each of these constants."""

import bpy
from mathutils import Matrix

width = 1.0
run = 0.25
rise = 0.18

bpy.ops.mesh.primitive_cube_add(size=1)
stairs = bpy.context.object
stairs.name = "Stairs"
stairs.data.transform(Matrix.Diagonal((width, run, rise, 1)) @ Matrix.Translation((0.5, 0.5, 0.5)))

steps = stairs.modifiers.new("Steps", "ARRAY")
steps.relative_offset_displace = (0, 1, 1)
