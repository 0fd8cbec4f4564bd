"""Brings the scene into the state that both routes start from."""

from __future__ import annotations

import os
from typing import Any

import bpy

from tenon_driver import Failure, Request, unknown_name
from tenon_imports import import_mesh, mend_gltf_importer
from tenon_operators import call
from tenon_properties import Setting, set_properties
from tenon_script import run_script

OUTPUT_FOLDER = os.path.abspath("tenon-output")

SIMULATIONS = ("CLOTH", "SOFT_BODY", "PARTICLE_SYSTEM", "DYNAMIC_PAINT", "FLUID")


def open_scene(file: str, autoexec: bool) -> None:
    bpy.context.preferences.filepaths.use_scripts_auto_execute = autoexec
    call(bpy.ops.wm.open_mainfile, f"cannot open {file}", {}, filepath=file, use_scripts=autoexec)

    if bpy.data.version[0] > bpy.app.version[0]:
        raise Failure(
            f"{file} was saved by Blender {bpy.data.version[0]}.{bpy.data.version[1]}, "
            f"and {bpy.app.version_string} would lose some of it"
        )

    # What is changed in edit mode is not in the mesh yet.
    if bpy.context.mode != "OBJECT" and bpy.ops.object.mode_set.poll():
        bpy.ops.object.mode_set(mode="OBJECT")


def choose_scene(name: str) -> None:
    if name not in bpy.data.scenes:
        raise unknown_name("the .blend file has no scene", name, bpy.data.scenes.keys())
    bpy.context.window.scene = bpy.data.scenes[name]


def build_scene(request: Request) -> tuple[dict[str, Any], list[Setting]]:
    """Returns the values that the script has set, and what `properties` has set in a scene."""
    os.makedirs(OUTPUT_FOLDER, exist_ok=True)

    if "scene" in request:
        open_scene(request["scene"], request["autoexec"])
    else:
        bpy.ops.wm.read_homefile(use_empty=True)
    if "scene_name" in request:
        choose_scene(request["scene_name"])

    for entry in request["imports"]:
        import_mesh(entry)

    values: dict[str, Any] = {}
    if "script" in request:
        mend_gltf_importer()
        run_script(request["script"], request["parameters"], values, bpy=bpy)

    return values, set_properties(request["properties"])


def find_object(name: str) -> Any:
    objects = bpy.context.scene.objects
    if name not in objects:
        raise unknown_name("the scene has no object", name, objects.keys())
    return objects[name]


def has_simulation(scene: Any) -> bool:
    kinds = {modifier.type for item in scene.objects for modifier in item.modifiers}
    return scene.rigidbody_world is not None or not kinds.isdisjoint(SIMULATIONS)


class Clock:
    """Moves forwards through the frames. A simulation stands still unless it sees each one."""

    def __init__(self) -> None:
        self.scene = bpy.context.scene
        self.next_simulated = self.scene.frame_start if has_simulation(self.scene) else None

    def go_to(self, frame: int) -> None:
        if self.next_simulated is not None:
            for earlier in range(self.next_simulated, frame):
                self.scene.frame_set(earlier)
            self.next_simulated = max(self.next_simulated, frame + 1)
        self.scene.frame_set(frame)

        if bpy.app.autoexec_fail:
            raise Failure(
                f"the scene needs Python that Blender did not run: {bpy.app.autoexec_fail_message}"
                "; set `autoexec: true` if you trust the file"
            )


def frame_range(scene: Any) -> range:
    return range(scene.frame_start, scene.frame_end + 1, scene.frame_step)
