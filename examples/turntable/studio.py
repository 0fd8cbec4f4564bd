"""Stands the object "Model" on a table that turns once, and adds light and a camera."""

import math

import bpy
from mathutils import Vector

frames = 24

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.render.fps = 12
scene.frame_end = frames

model = bpy.data.objects["Model"]
meshes = [item for item in [model, *model.children_recursive] if item.type == "MESH"]
floor = min((item.matrix_world @ Vector(corner)).z for item in meshes for corner in item.bound_box)

bpy.ops.mesh.primitive_cylinder_add(vertices=96, radius=1.6, depth=0.1)
table = bpy.context.object
for vertex in table.data.vertices:
    vertex.co.z += floor - 0.05
model.parent = table

# The turn ends one frame after the last, so that the video loops evenly.
for frame, angle in [(1, 0), (frames + 1, math.tau)]:
    table.rotation_euler.z = angle
    table.keyframe_insert("rotation_euler", index=2, frame=frame)
for key in table.animation_data.action.fcurves[0].keyframe_points:
    key.interpolation = "LINEAR"

scene.world = bpy.data.worlds.new("Sky")
scene.world.color = (0.25, 0.32, 0.42)

bpy.ops.object.light_add(type="SUN", rotation=(math.radians(50), 0, math.radians(-40)))
bpy.context.object.data.energy = 3

bpy.ops.object.camera_add(location=(0, -6.2, 1.75), rotation=(math.radians(70), 0, 0))
scene.camera = bpy.context.object
