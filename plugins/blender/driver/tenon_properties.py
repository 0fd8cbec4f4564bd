"""Sets and reads properties by their data paths."""

from __future__ import annotations

import contextlib
import math
import re
from dataclasses import dataclass
from typing import Any, Iterator, Mapping

import bpy

from tenon_driver import Failure, unknown_name
from tenon_paths import Attribute, Place, is_array, locate


@contextlib.contextmanager
def about(path: str) -> Iterator[None]:
    """Blender refuses a value of the wrong kind with one of these exceptions."""
    try:
        yield
    except (Failure, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise Failure(f"{path}: {error}") from error


def plain_value(value: Any) -> Any:
    """A struct stands for its name, and a collection for those of its items."""
    if isinstance(value, bpy.types.bpy_prop_collection):
        return value.keys()
    if isinstance(value, bpy.types.bpy_struct):
        return value.name
    if isinstance(value, set):
        return sorted(value)
    if is_array(value):
        return [plain_value(item) for item in value]
    return value


def find_data_block(name: str, kind: Any) -> Any:
    blocks = {block.name: block for block in bpy.data.user_map() if isinstance(block, kind)}
    if name not in blocks:
        raise unknown_name(f"there is no {kind.__name__}", name, blocks)
    return blocks[name]


def like(old: Any, value: Any) -> Any:
    """The value in the type of the old one, which a custom property would otherwise lose."""
    if is_array(old):
        if not isinstance(value, list) or len(value) != len(old):
            raise Failure(f"expected a list of {len(old)}, found {value!r}")
        return [like(*pair) for pair in zip(old, value)]

    if isinstance(old, float):
        degrees = re.fullmatch(r"([-+]?[\d.]+) ?(deg|°)", str(value))
        if degrees:
            return math.radians(float(degrees[1]))
        if type(value) in (int, float):
            return float(value)
        raise Failure(f"expected a number, found {value!r}")

    if isinstance(old, int) and not isinstance(value, int):
        raise Failure(f"expected a whole number, or true or false, found {value!r}")
    if isinstance(old, str) and type(value) in (int, float):
        return str(value)
    if isinstance(old, set) and isinstance(value, list):
        return set(value)
    return value


def converted(place: Place, value: Any) -> Any:
    """Text stands for the data-block of that name where one is expected."""
    old = place.get()
    definition = place.definition()

    if isinstance(value, str) and isinstance(old, bpy.types.ID):
        kind = definition.fixed_type if definition else old.bl_rna
        return find_data_block(value, getattr(bpy.types, kind.identifier))
    if isinstance(value, str) and definition and definition.type == "POINTER":
        return find_data_block(value, getattr(bpy.types, definition.fixed_type.identifier))
    if isinstance(value, str) and old is None:
        return find_data_block(value, bpy.types.ID)
    return like(old, value)


def is_same(found: Any, wanted: Any) -> bool:
    """Blender keeps numbers in single precision."""
    if isinstance(wanted, list):
        return all(is_same(*pair) for pair in zip(found, wanted))
    if isinstance(wanted, float):
        return math.isclose(found, wanted, rel_tol=1e-5, abs_tol=1e-7)
    return bool(found == wanted)


def curves_on(owner: Any) -> Iterator[Any]:
    animation = getattr(owner, "animation_data", None)
    if animation is None:
        return

    actions = [strip.action for track in animation.nla_tracks for strip in track.strips]
    for action in [animation.action, *actions]:
        yield from getattr(action, "fcurves", [])
    yield from animation.drivers


def require_unanimated(place: Place) -> None:
    curves = [curve for curve in curves_on(place.struct.id_data) if not curve.mute]
    if not curves:
        return

    first, *rest = place.steps
    if isinstance(first, Attribute):
        data_path = place.struct.path_from_id(first.name)
    else:
        start = "" if place.struct == place.struct.id_data else place.struct.path_from_id()
        data_path = f'{start}["{bpy.utils.escape_identifier(str(first))}"]'

    for curve in curves:
        if curve.data_path == data_path and rest in ([], [curve.array_index]):
            raise Failure("it has keyframes or a driver, which would replace the value")


def require_unlinked(place: Place) -> None:
    socket = place.struct
    if isinstance(socket, bpy.types.NodeSocket) and socket.is_linked and not socket.is_output:
        if place.steps[0] == Attribute("default_value"):
            raise Failure("another node feeds this input, so its value is not used")


@dataclass
class Setting:
    """A property of a scene that the user has set."""

    path: str
    place: Place
    wanted: Any

    def require_kept(self) -> None:
        found = self.place.get()
        if not is_same(found, self.wanted):
            raise Failure(
                f"{self.path}: it would be replaced with {plain_value(found)!r}, "
                "by a field of the node, a marker or a limit of the route"
            )


def set_properties(properties: Mapping[str, Any]) -> list[Setting]:
    """Blender would clamp a value, or replace it on the next frame, without a word."""
    settings = []
    for path, value in properties.items():
        with about(path):
            place = locate(path)
            require_unanimated(place)
            require_unlinked(place)

            wanted = converted(place, value)
            place.put(wanted)
            if not is_same(place.get(), wanted):
                raise Failure(f"Blender keeps {plain_value(place.get())!r} instead of {value!r}")

            # A custom property tells nobody that it has changed.
            if place.definition() is None:
                place.struct.id_data.update_tag()
            if isinstance(place.struct.id_data, bpy.types.Scene):
                settings.append(Setting(path, place, wanted))
    return settings


def read_values(paths: Mapping[str, str]) -> dict[str, Any]:
    values = {}
    for name, path in paths.items():
        with about(path):
            values[name] = plain_value(locate(path, bpy.context.evaluated_depsgraph_get()).get())
    return values
