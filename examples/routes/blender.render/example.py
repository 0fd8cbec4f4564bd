"""A red ball on a floor, with a lamp and a camera."""

import math

import bpy

paint = bpy.data.materials.new("Paint")
paint.use_nodes = True
paint.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.8, 0.05, 0.03, 1)

bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, 1))
bpy.ops.object.shade_smooth()
bpy.context.object.data.materials.append(paint)

bpy.ops.mesh.primitive_plane_add(size=40)

bpy.ops.object.light_add(type="AREA", location=(2, -3, 5))
bpy.context.object.data.energy = 600

bpy.ops.object.camera_add(location=(0, -5, 3), rotation=(math.radians(68), 0, 0))
bpy.context.scene.camera = bpy.context.object
