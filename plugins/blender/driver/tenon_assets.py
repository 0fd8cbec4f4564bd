"""Fails a scene that lacks a file, where Blender would go on with pink or with nothing."""

from __future__ import annotations

import collections
import os
import re
from typing import Any, Iterator

import bpy

from tenon_driver import STEP_DIRECTORY, Failure

FILE_KINDS = ("Image", "VectorFont", "Sound", "MovieClip", "Volume", "CacheFile")


def blocks_in_use() -> list[Any]:
    """The data-blocks that the scene needs. A brush is only a setting of its tools."""
    uses = collections.defaultdict(list)
    for block, users in bpy.data.user_map().items():
        for user in users:
            uses[user].append(block)

    found = {bpy.context.scene}
    pending = [bpy.context.scene]
    while pending:
        for block in uses[pending.pop()]:
            if block not in found and not isinstance(block, bpy.types.Brush):
                found.add(block)
                pending.append(block)
    return sorted(found, key=lambda block: str(block.name_full))


def location_of(path: str, owner: Any) -> str:
    return os.path.normpath(str(bpy.path.abspath(path.replace("\\", "/"), library=owner.library)))


def library_location(library: Any) -> str:
    return os.path.normpath(str(bpy.path.abspath(library.filepath.replace("\\", "/"))))


def not_found_in(library: Any) -> list[Any]:
    """Blender puts an empty data-block in the place of each that it cannot link."""
    if library.packed_file:
        return []
    if not os.path.isfile(library_location(library)):
        return list(library.users_id)

    with bpy.data.libraries.load(library_location(library), link=True) as (offered, _):
        names = {kind: set(getattr(offered, kind)) for kind in dir(offered)}
    return [
        block
        for kind in names
        for block in getattr(bpy.data, kind, [])
        if block.library == library and block.name not in names[kind]
    ]


def nodes_of(block: Any) -> Any:
    tree = block if isinstance(block, bpy.types.NodeTree) else getattr(block, "node_tree", None)
    return [node for node in tree.nodes if not node.mute] if tree else []


def own_paths(block: Any) -> Iterator[str]:
    if block.bl_rna.identifier not in FILE_KINDS or getattr(block, "packed_file", None):
        return

    source = getattr(block, "source", "FILE")
    if source == "TILED":
        for tile in block.tiles:
            row, column = divmod(tile.number - 1001, 10)
            path = block.filepath.replace("<UDIM>", str(tile.number))
            yield path.replace("<UVTILE>", f"u{column + 1}_v{row + 1}")
    elif source not in ("GENERATED", "VIEWER") and block.filepath not in ("", "<builtin>"):
        yield block.filepath


def modifier_paths(item: Any) -> Iterator[str]:
    for modifier in item.modifiers:
        if modifier.type == "MESH_CACHE" and modifier.show_render:
            yield modifier.filepath
        if modifier.type == "MULTIRES" and modifier.is_external:
            yield modifier.filepath
        if modifier.type == "OCEAN" and modifier.is_cached:
            yield modifier.filepath
        if modifier.type == "FLUID" and modifier.fluid_type == "DOMAIN":
            if modifier.domain_settings.has_cache_baked_any:
                yield modifier.domain_settings.cache_directory


def strip_paths(scene: Any) -> Iterator[str]:
    if scene.sequence_editor is None or not scene.render.use_sequencer:
        return

    for strip in scene.sequence_editor.sequences_all:
        if strip.type == "MOVIE" and not strip.mute:
            yield strip.filepath
        if strip.type == "IMAGE" and not strip.mute:
            yield from (os.path.join(strip.directory, item.filename) for item in strip.elements)


def paths_in(block: Any) -> Iterator[str]:
    yield from own_paths(block)
    if isinstance(block, bpy.types.Object):
        yield from modifier_paths(block)
    if isinstance(block, bpy.types.Scene):
        yield from strip_paths(block)

    for node in nodes_of(block):
        if node.type in ("TEX_IES", "SCRIPT") and node.mode == "EXTERNAL":
            yield node.filepath


def path_at_frame(image: Any, user: Any, frame: int) -> str:
    """The file of an image sequence that is shown at a frame of the scene."""
    length = max(user.frame_duration, 1)
    position = frame - user.frame_start + 1
    position = (position - 1) % length + 1 if user.use_cyclic else min(max(position, 0), length)

    number = str(position + user.frame_offset)
    stem, extension = os.path.splitext(image.filepath)
    return str(re.sub(r"\d+(?=\D*$)", lambda old: number.zfill(len(old[0])), stem) + extension)


class Assets:
    """The files of the scene as it stands."""

    def __init__(self, may_be_missing: list[str]) -> None:
        self.may_be_missing = may_be_missing
        self.blocks = blocks_in_use()

    def require_all(self) -> None:
        libraries = list(bpy.data.libraries)
        placeholders = {block for library in libraries for block in not_found_in(library)}

        for block in self.blocks:
            if block in placeholders:
                self.fail_link(block)
                continue

            for path in paths_in(block):
                self.require_file(block, path)
            if isinstance(block, bpy.types.Image) and block.source == "FILE" and block.filepath:
                self.require_readable(block)

    def require_frame(self, frame: int) -> None:
        for node in (node for block in self.blocks for node in nodes_of(block)):
            image = getattr(node, "image", None)
            if image is not None and image.source == "SEQUENCE":
                # In the compositor, a node has the settings itself.
                user = getattr(node, "image_user", node)
                self.require_file(image, path_at_frame(image, user, frame))

    def require_file(self, block: Any, path: str) -> None:
        location = location_of(path, block)
        if not os.path.exists(location):
            self.fail(block, location, "is missing")

    def require_readable(self, image: Any) -> None:
        was_loaded = image.has_data
        if image.size[0] == 0:
            self.fail(image, location_of(image.filepath, image), "cannot be read as an image")
        if not was_loaded:
            image.buffers_free()

    def fail_link(self, block: Any) -> None:
        library = library_location(block.library)
        self.fail(block, library, "lacks it" if os.path.exists(library) else "is missing")

    def fail(self, block: Any, location: str, problem: str) -> None:
        name = os.path.basename(location)
        if name in self.may_be_missing:
            return

        is_near = location.startswith(os.path.dirname(STEP_DIRECTORY))
        shown = os.path.relpath(location, STEP_DIRECTORY) if is_near else location
        raise Failure(
            f"the {block.bl_rna.name.lower()} '{block.name}' comes from {shown}, which {problem}; "
            f"mend that, give the file in `files`, or list {name} in `may_be_missing`"
        )
