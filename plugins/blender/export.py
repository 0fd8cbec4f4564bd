"""The driver of tenon.blender/1."""

from __future__ import annotations

import os
from typing import Any

import bpy

from tenon_assets import Assets, location_of
from tenon_driver import Failure, Report, Request
from tenon_operators import call
from tenon_properties import read_values
from tenon_scene import OUTPUT_FOLDER, Clock, build_scene, find_object, frame_range
from tenon_surface import Surface

GLTF_FORMATS = {"glb": "GLB", "gltf": "GLTF_EMBEDDED"}


def chosen_objects(request: Request) -> set[Any]:
    if "objects" not in request:
        objects = bpy.context.view_layer.objects
        return {item for item in objects if item.visible_get() and not item.hide_render}

    chosen = set()
    for item in map(find_object, request["objects"]):
        if not item.visible_get():
            raise Failure(f"the object '{item.name}' is hidden, so Blender does not evaluate it")
        chosen |= {item, *item.children_recursive}
    return chosen


def write_gltf(path: str, kind: str, objects: set[Any], options: dict[str, Any]) -> None:
    for item in bpy.context.view_layer.objects:
        item.hide_select = False
        item.select_set(item in objects)

    defaults = {"export_apply": True, "use_selection": True, "use_active_scene": True}
    call(
        bpy.ops.export_scene.gltf,
        "cannot export glTF",
        {**defaults, **options},
        filepath=path,
        export_format=kind,
    )


def pack(block: Any) -> None:
    """Videos and sequences cannot be packed, and keep their paths from the step's directory."""
    if block.filepath == "<builtin>" or getattr(block, "source", "") == "VIEWER":
        return

    location = location_of(block.filepath, block)
    is_tiled = getattr(block, "source", "") == "TILED"
    is_single = getattr(block, "source", "FILE") == "FILE" and os.path.isfile(location)
    if getattr(block, "is_dirty", False) or (not block.packed_file and (is_single or is_tiled)):
        block.pack()


def write_blend(path: str) -> None:
    """The next node gets this file alone, so it must hold what it used to link."""
    if bpy.data.libraries:
        call(bpy.ops.object.make_local, "cannot make the linked data local", {}, type="ALL")

    for block in [*bpy.data.images, *bpy.data.fonts, *bpy.data.sounds]:
        if block.users > 0:
            pack(block)

    save = bpy.ops.wm.save_as_mainfile
    call(save, "cannot save", {}, filepath=path, copy=True, compress=False, relative_remap=False)


def main(request: Request, report: Report) -> None:
    own_values, settings = build_scene(request)
    scene = bpy.context.scene
    Assets(request["may_be_missing"]).require_all()
    Clock().go_to(request.get("frame", scene.frame_current))
    for setting in settings:
        setting.require_kept()

    objects = chosen_objects(request)
    surface = Surface(objects)
    report.values.update(surface.measure())
    report.values["cameras"] = sorted(item.name for item in scene.objects if item.type == "CAMERA")
    report.values["frames"] = list(frame_range(scene))
    report.add_own_values(own_values)
    report.add_own_values(read_values(request["values"]))

    # The .blend file comes first, since exporting glTF changes the selection.
    for name in sorted(request["formats"]):
        path = os.path.join(OUTPUT_FOLDER, f"scene.{name}")
        if name == "blend":
            write_blend(path)
        elif name in GLTF_FORMATS:
            write_gltf(path, GLTF_FORMATS[name], objects, request["gltf_options"])
        elif surface.counts["triangles"] > 0:
            surface.write_stl(path)
        else:
            raise Failure("the scene has no faces to write as STL")
