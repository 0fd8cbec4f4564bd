"""Follows Blender's data paths, such as objects["Cube"].modifiers["Bevel"].width.

A path is parsed and never evaluated, and it reaches nothing but Blender's own properties.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Any, Union

import bpy

from tenon_driver import Failure, unknown_name


@dataclass(frozen=True)
class Attribute:
    name: str


Step = Union[Attribute, str, int]

COMPONENTS = {"x": 0, "y": 1, "z": 2, "r": 0, "g": 1, "b": 2}


def steps_of(node: ast.expr) -> list[Step]:
    if isinstance(node, ast.Name):
        return [Attribute(node.id)]
    if isinstance(node, ast.Attribute):
        return steps_of(node.value) + [Attribute(node.attr)]
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        if isinstance(node.slice.value, (str, int)):
            return steps_of(node.value) + [node.slice.value]
    raise ValueError


def parse(path: str) -> list[Step]:
    try:
        steps = steps_of(ast.parse(path.strip(), mode="eval").body)
    except (SyntaxError, ValueError):
        raise Failure('it is not a data path, such as objects["Cube"].location[2]') from None

    for start in ("data", "context"):
        if len(steps) > 2 and steps[:2] == [Attribute("bpy"), Attribute(start)]:
            return steps[2:]
    return steps


def node_inputs(modifier: Any) -> dict[str, str]:
    """The inputs of a geometry nodes modifier: the name that is shown -> the key that is stored."""
    group = modifier.node_group
    if group is None:
        return {}

    sockets = group.interface.items_tree if hasattr(group, "interface") else group.inputs
    keys = {socket.name: getattr(socket, "identifier", "") for socket in sockets}
    return {name: key for name, key in keys.items() if key in modifier.keys()}


def is_array(thing: Any) -> bool:
    is_container = isinstance(thing, (str, bpy.types.bpy_struct, bpy.types.bpy_prop_collection))
    return hasattr(thing, "__len__") and not hasattr(thing, "keys") and not is_container


def properties_of(owner: Any) -> Any:
    """A collection may have properties of its own, as `active` is of `uv_layers`."""
    described = getattr(owner, "bl_rna", None)
    return described.properties if described else {}


def checked_step(owner: Any, step: Step) -> Step:
    """The step as Blender spells it. Raises a Failure if the owner has nothing there."""
    if owner is None:
        raise Failure("a part of the path is not set")

    if isinstance(step, Attribute):
        if is_array(owner) and step.name in COMPONENTS and hasattr(owner, step.name):
            return COMPONENTS[step.name] if len(owner) == 3 else step
        if step.name not in properties_of(owner):
            raise unknown_name("there is no property", step.name, properties_of(owner).keys())
        return step

    if isinstance(step, int):
        if not hasattr(owner, "__len__") or step >= len(owner):
            raise Failure(f"there is no item {step}")
        return step

    if isinstance(owner, bpy.types.NodesModifier) and step not in owner.keys():
        inputs = node_inputs(owner)
        if step not in inputs:
            raise unknown_name("the modifier has no input", step, inputs)
        return inputs[step]

    known = owner.keys() if hasattr(owner, "keys") else []
    if step not in known:
        raise unknown_name("there is nothing named", step, known)
    return step


def take(owner: Any, step: Step) -> Any:
    return getattr(owner, step.name) if isinstance(step, Attribute) else owner[step]


@dataclass
class Place:
    """Where a path ends: the steps from the last of Blender's structs on the way."""

    struct: Any
    steps: list[Step]

    def holder(self) -> Any:
        thing = self.struct
        for step in self.steps[:-1]:
            thing = take(thing, step)
        return thing

    def get(self) -> Any:
        return take(self.holder(), self.steps[-1])

    def put(self, value: Any) -> None:
        last = self.steps[-1]
        if isinstance(last, Attribute):
            setattr(self.holder(), last.name, value)
        else:
            self.holder()[last] = value

    def definition(self) -> Any:
        """Blender's description of the property. None for a custom one."""
        first = self.steps[0]
        return properties_of(self.struct)[first.name] if isinstance(first, Attribute) else None


def locate(path: str, depsgraph: Any = None) -> Place:
    """A path starts in `bpy.data`, or with `scene`. With a depsgraph it leads to evaluated data."""
    steps = parse(path)
    if steps[0] == Attribute("scene"):
        steps = [Attribute("scenes"), bpy.context.scene.name, *steps[1:]]

    place = Place(bpy.data, [])
    thing = bpy.data
    for step in steps:
        if isinstance(thing, bpy.types.ID) and depsgraph is not None:
            thing = thing.evaluated_get(depsgraph)
        if isinstance(thing, bpy.types.bpy_struct):
            place = Place(thing, [])

        place.steps.append(checked_step(thing, step))
        thing = take(thing, place.steps[-1])
    return place
