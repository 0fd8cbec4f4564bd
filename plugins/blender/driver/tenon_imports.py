"""Imports meshes and places them."""

from __future__ import annotations

import math
import os
from typing import Any, Mapping

import bpy
from mathutils import Euler, Matrix, Vector

from tenon_driver import Failure, unknown_name
from tenon_operators import call

IMPORTERS = {
    ".dae": "wm.collada_import",
    ".fbx": "import_scene.fbx",
    ".glb": "import_scene.gltf",
    ".gltf": "import_scene.gltf",
    ".obj": "wm.obj_import",
    ".ply": "wm.ply_import" if bpy.app.version >= (3, 6) else "import_mesh.ply",
    ".stl": "wm.stl_import",
    ".svg": "import_curve.svg",
}


def mend_gltf_importer() -> None:
    """That of Blender 3.4 uses a name which NumPy 1.24 has dropped."""
    import numpy

    vars(numpy).setdefault("bool", bool)


def has_geometry(item: Any) -> bool:
    return item.type == "CURVE" or (item.type == "MESH" and len(item.data.vertices) > 0)


def read_objects(file: str, options: Mapping[str, Any]) -> list[Any]:
    importer = IMPORTERS[os.path.splitext(file)[1].lower()]
    if importer == "import_scene.gltf":
        mend_gltf_importer()

    before = set(bpy.data.objects)
    group, name = importer.split(".")
    call(getattr(getattr(bpy.ops, group), name), f"cannot import {file}", options, filepath=file)

    objects = [item for item in bpy.data.objects if item not in before]
    if not any(map(has_geometry, objects)):
        raise Failure(f"cannot import {file}: Blender finds no geometry in it")
    return objects


def single_root(objects: list[Any]) -> Any:
    """The object itself, unless there are several or an animation would undo its placing."""
    if len(objects) == 1 and objects[0].animation_data is None:
        return objects[0]

    root = bpy.data.objects.new("Import", None)
    bpy.context.scene.collection.objects.link(root)
    for item in objects:
        if item.parent is None:
            item.parent = root
    return root


def fitting(objects: list[Any], length: float) -> Any:
    corners = [
        item.matrix_world @ Vector(corner)
        for item in filter(has_geometry, objects)
        for corner in item.bound_box
    ]
    low = Vector(map(min, zip(*corners)))
    high = Vector(map(max, zip(*corners)))
    if max(high - low) == 0:
        raise Failure("an import has no extent, so it cannot be fitted")

    return Matrix.Scale(length / max(high - low), 4) @ Matrix.Translation(-(low + high) / 2)


def place(root: Any, objects: list[Any], entry: Mapping[str, Any]) -> None:
    bpy.context.view_layer.update()

    placement = Matrix.LocRotScale(
        entry.get("location"),
        Euler([math.radians(angle) for angle in entry.get("rotation", [0, 0, 0])]),
        [entry.get("scale", 1)] * 3,
    )
    if "fit" in entry:
        placement = placement @ fitting(objects, entry["fit"])

    root.matrix_world = placement @ root.matrix_world
    bpy.context.view_layer.update()


def replace_materials(objects: list[Any], name: str) -> None:
    if name not in bpy.data.materials:
        raise unknown_name("the .blend file has no material", name, bpy.data.materials.keys())

    for item in filter(has_geometry, objects):
        item.data.materials.clear()
        item.data.materials.append(bpy.data.materials[name])


def import_mesh(entry: Mapping[str, Any]) -> None:
    objects = read_objects(entry["file"], entry.get("options", {}))
    if "material" in entry:
        replace_materials(objects, entry["material"])
    if not entry.keys() & {"name", "fit", "scale", "rotation", "location"}:
        return

    root = single_root(objects)
    place(root, objects, entry)

    name = entry.get("name", root.name)
    if bpy.data.objects.get(name, root) != root:
        raise Failure(f"the scene has an object '{name}' already; give the import another name")
    root.name = name
    if root.name != name:
        raise Failure(f"the name '{name}' is too long for Blender")
