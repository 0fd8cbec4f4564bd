"""Applies the fields of tenon.blender.render/1 to a scene's render settings."""

from __future__ import annotations

from typing import Any

import bpy

from tenon_driver import Failure, Request

EEVEE = "BLENDER_EEVEE_NEXT" if (4, 2) <= bpy.app.version < (5, 0) else "BLENDER_EEVEE"
ENGINES = {"cycles": "CYCLES", "eevee": EEVEE, "workbench": "BLENDER_WORKBENCH"}
UNUSED_FIELDS = {"eevee": ["seed", "denoise"], "workbench": ["seed", "denoise", "samples"]}

# The first is chosen unless the scene has one of them already.
FILE_FORMATS = {
    "png": ["PNG"],
    "jpg": ["JPEG"],
    "tif": ["TIFF"],
    "exr": ["OPEN_EXR", "OPEN_EXR_MULTILAYER"],
}


def choose_engine(scene: Any, request: Request) -> str:
    if "engine" in request:
        scene.render.engine = ENGINES[request["engine"]]

    engine = next((name for name, own in ENGINES.items() if own == scene.render.engine), None)
    if engine is None:
        raise Failure(f"the scene's engine, {scene.render.engine}, is not built in; set `engine`")

    for field in UNUSED_FIELDS.get(engine, []):
        if request.get(field, False) is not False:
            raise Failure(f"the engine is {engine}, which has no use for `{field}`")
    return engine


def choose_denoising(scene: Any, wanted: bool | None) -> bool:
    """Without a denoiser, Cycles refuses to render a scene that has the default settings."""
    import _cycles

    can_denoise = bool(_cycles.with_openimagedenoise)
    if wanted and not can_denoise:
        raise Failure("this build of Blender has no denoiser; leave out `denoise`")

    scene.cycles.use_denoising = can_denoise and (
        scene.cycles.use_denoising if wanted is None else wanted
    )
    return bool(scene.cycles.use_denoising)


def set_up_cycles(scene: Any, request: Request) -> dict[str, Any]:
    cycles = scene.cycles
    cycles.seed = request.get("seed", cycles.seed)

    # A limit would make the image depend on the speed of the machine.
    cycles.time_limit = 0

    if "samples" in request:
        cycles.samples = request["samples"]
        cycles.use_layer_samples = "IGNORE"
    return {"samples": cycles.samples, "denoised": choose_denoising(scene, request.get("denoise"))}


def set_up_opengl(scene: Any, engine: str, request: Request) -> dict[str, Any]:
    if engine == "workbench":
        choice = scene.display.render_aa
        return {"samples": int(choice) if choice.isdigit() else 1, "denoised": False}

    scene.eevee.taa_render_samples = request.get("samples", scene.eevee.taa_render_samples)
    return {"samples": scene.eevee.taa_render_samples, "denoised": False}


def set_up_images(render: Any, request: Request) -> None:
    if "resolution" in request:
        render.resolution_x, render.resolution_y = request["resolution"]
        render.resolution_percentage = 100

    settings = render.image_settings
    formats = FILE_FORMATS[request["format"]]
    if settings.file_format not in formats:
        settings.file_format = formats[0]

    render.film_transparent = request.get("transparent", render.film_transparent)
    if request.get("transparent"):
        settings.color_mode = "RGBA"
    render.use_file_extension = True


def mute_outside_writers(scene: Any) -> None:
    """What the compositor writes beside the .blend file can be named in `outputs`."""
    for node in scene.node_tree.nodes if scene.node_tree else []:
        if node.type == "OUTPUT_FILE":
            is_inside = node.base_path.startswith("//") and ".." not in node.base_path
            node.mute = node.mute or not is_inside


def set_up(scene: Any, request: Request) -> dict[str, Any]:
    """Returns the values that tell how the scene is rendered."""
    engine = choose_engine(scene, request)
    set_up_images(scene.render, request)
    mute_outside_writers(scene)

    if engine == "cycles":
        return {"engine": engine, **set_up_cycles(scene, request)}
    return {"engine": engine, **set_up_opengl(scene, engine, request)}
