"""Measures the triangles of a scene, and writes them as STL."""

from __future__ import annotations

import collections
import struct
from typing import Any

import bpy
import numpy


def array_of(items: Any, member: str, kind: Any, width: int) -> Any:
    numbers = numpy.empty(len(items) * width, dtype=kind)
    items.foreach_get(member, numbers)
    return numbers.reshape(-1, width)


class Surface:
    """The evaluated meshes of some objects and of what they instance, in world space."""

    def __init__(self, objects: set[Any]) -> None:
        self.names: set[str] = set()
        self.materials: set[str] = set()
        self.counts = collections.Counter(vertices=0, edges=0, faces=0, triangles=0)
        self.extremes: list[Any] = []
        self.triangles: list[Any] = []

        for instance in bpy.context.evaluated_depsgraph_get().object_instances:
            item = instance.object
            owner = (instance.parent if instance.is_instance else item).original

            # The mesh of a curve or a text comes as an instance of its own.
            if owner in objects and item.type == "MESH" and instance.show_self:
                self.add(owner.name, item, numpy.array(instance.matrix_world))

    def add(self, name: str, item: Any, matrix: Any) -> None:
        mesh = item.data
        if not mesh.vertices:
            return

        mesh.calc_loop_triangles()
        points = array_of(mesh.vertices, "co", numpy.float32, 3) @ matrix[:3, :3].T + matrix[:3, 3]
        corners = array_of(mesh.loop_triangles, "vertices", numpy.int32, 3)
        is_mirrored = numpy.linalg.det(matrix[:3, :3]) < 0

        self.names.add(name)
        self.extremes += [points.min(axis=0), points.max(axis=0)]
        self.triangles.append(points[corners[:, ::-1] if is_mirrored else corners])
        self.counts.update(
            vertices=len(points),
            edges=len(mesh.edges),
            faces=len(mesh.polygons),
            triangles=len(corners),
        )

        used = numpy.unique(array_of(mesh.polygons, "material_index", numpy.int32, 1))
        for index, slot in enumerate(item.material_slots):
            if index in used and slot.material:
                self.materials.add(slot.material.name)

    def measure(self) -> dict[str, Any]:
        extremes = numpy.array(self.extremes or [[0, 0, 0]])
        low, high = extremes.min(axis=0), extremes.max(axis=0)

        area = volume = 0.0
        for triangles in self.triangles:
            normals = normals_of(triangles)
            area += numpy.linalg.norm(normals, axis=1).sum() / 2
            volume += (normals * triangles[:, 0]).sum() / 6

        return {
            "objects": sorted(self.names),
            **self.counts,
            "area": area,
            "volume": volume,
            "bounds": {"min": low, "max": high},
            "size": high - low,
            "materials": sorted(self.materials),
        }

    def write_stl(self, path: str) -> None:
        layout = [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")]
        with open(path, "wb") as file:
            file.write(struct.pack("<80sI", b"Blender", self.counts["triangles"]))

            for triangles in self.triangles:
                normals = normals_of(triangles)
                lengths = numpy.linalg.norm(normals, axis=1, keepdims=True)

                records = numpy.zeros(len(triangles), dtype=layout)
                records["normal"] = normals / numpy.where(lengths > 0, lengths, 1)
                records["corners"] = triangles
                file.write(records.tobytes())


def normals_of(triangles: Any) -> Any:
    """Each is twice as long as its triangle's area."""
    return numpy.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
