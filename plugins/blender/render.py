"""The driver of tenon.blender.render/1."""

from __future__ import annotations

import os
import re
import shutil
from typing import Any

import bpy

from tenon_assets import Assets
from tenon_driver import Failure, Report, Request
from tenon_operators import call
from tenon_properties import Setting, read_values
from tenon_scene import OUTPUT_FOLDER, Clock, build_scene, find_object, frame_range
from tenon_settings import set_up
from tenon_stamps import remove_timings, switch_off_stamps

IMAGE_FOLDER = os.path.join(OUTPUT_FOLDER, "images")


def chosen_frames(scene: Any, frames: Any) -> list[int]:
    if frames == "all":
        return list(frame_range(scene))
    if isinstance(frames, list):
        return sorted(frames)
    if not isinstance(frames, dict):
        return [frames]

    if frames["from"] > frames["to"]:
        raise Failure(f"there are no frames from {frames['from']} to {frames['to']}")
    return list(range(frames["from"], frames["to"] + 1, frames.get("step", 1)))


def chosen_cameras(scene: Any, names: list[str]) -> dict[str, Any]:
    """The start of a file's name -> its camera, or None for the scene's own."""
    if not names:
        return {"": None}

    # A marker would switch the camera back.
    for marker in scene.timeline_markers:
        marker.camera = None

    cameras = {}
    for name in names:
        camera = find_object(name)
        if camera.type != "CAMERA":
            raise Failure(f"the object '{name}' is not a camera")

        start = re.sub(r"[^A-Za-z0-9_]", "_", name) + "-" if len(names) > 1 else ""
        while start in cameras:
            start = "_" + start
        cameras[start] = camera
    return cameras


def render_image(scene: Any, stem: str, settings: list[Setting]) -> None:
    has_strips = scene.render.use_sequencer and scene.sequence_editor is not None
    if scene.camera is None and not (has_strips and scene.sequence_editor.sequences):
        raise Failure("the scene has no active camera; name one in `cameras`")

    scene.render.filepath = os.path.join(IMAGE_FOLDER, stem)
    for setting in settings:
        setting.require_kept()

    call(bpy.ops.render.render, f"cannot render frame {scene.frame_current}", {}, write_still=True)


def finish_images(expected: int, extension: str, report: Report) -> None:
    """A stereo scene gives more than one file for each image."""
    names = sorted(os.listdir(IMAGE_FOLDER))
    if len(names) < expected:
        raise Failure(f"Blender wrote {len(names)} of {expected} images; see its log")

    for name in names:
        path = os.path.join(IMAGE_FOLDER, name)
        remove_timings(path)
        report.details[name] = os.path.getsize(path)

    first = os.path.join(OUTPUT_FOLDER, f"image.{extension}")
    shutil.copyfile(os.path.join(IMAGE_FOLDER, names[0]), first)
    report.values.update(images=names, count=len(names))


def image_size(render: Any) -> dict[str, int]:
    width = render.resolution_x * render.resolution_percentage // 100
    height = render.resolution_y * render.resolution_percentage // 100
    if render.use_border and render.use_crop_to_border:
        width = int(render.border_max_x * width) - int(render.border_min_x * width)
        height = int(render.border_max_y * height) - int(render.border_min_y * height)
    return {"width": width, "height": height}


def main(request: Request, report: Report) -> None:
    own_values, settings = build_scene(request)
    scene = bpy.context.scene
    report.values.update(set_up(scene, request))
    switch_off_stamps(scene)

    frames = chosen_frames(scene, request.get("frames", scene.frame_current))
    cameras = chosen_cameras(scene, request.get("cameras", []))
    assets = Assets(request["may_be_missing"])
    assets.require_all()

    os.mkdir(IMAGE_FOLDER)
    digits = max(4, len(str(frames[-1])))
    clock = Clock()
    used_cameras = []
    for frame in frames:
        clock.go_to(frame)
        assets.require_frame(frame)

        for start, camera in cameras.items():
            scene.camera = camera or scene.camera
            render_image(scene, f"{start}{frame:0{digits}}", settings)
            if scene.camera and scene.camera.name not in used_cameras:
                used_cameras.append(scene.camera.name)

    finish_images(len(frames) * len(cameras), request["format"], report)
    report.values.update(image_size(scene.render), cameras=used_cameras, frames=frames)
    report.values["fps"] = round(scene.render.fps / scene.render.fps_base, 4)
    report.add_own_values(own_values)
    report.add_own_values(read_values(request["values"]))
