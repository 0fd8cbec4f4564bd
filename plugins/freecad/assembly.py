"""The driver of tenon.freecad.assembly/1."""

from __future__ import annotations

import itertools
import json
from typing import Any, NamedTuple

import FreeCAD
import Part

from tenon_driver import Failure, Report, Request, describe
from tenon_export import add_shape, write_document, write_step, write_stl
from tenon_fcstd import redirect_links
from tenon_measure import mass_of, measure, volume_of
from tenon_model import build_model

# Faces that only touch can leave a sliver. In cubic millimetres.
LEAST_INTERFERENCE = 1e-6

# Parts that agree in these are one design, which is built once.
DESIGN_FIELDS = ("model", "script", "parameters", "objects", "density")


class Design(NamedTuple):
    fields: Request  # Of the first part that has it.
    shape: Any
    parts: list[str]


class Instance(NamedTuple):
    design: Design
    placement: Any
    shape: Any


def build_shape(part: Request) -> Any:
    try:
        bodies = build_model(part, {}).bodies
    except Exception as error:
        raise Failure(f"in the part '{part['name']}': {describe(error)}") from error

    for name in FreeCAD.listDocuments():
        FreeCAD.closeDocument(name)

    # The compound keeps the model's own placement apart from the one that the part is given.
    return Part.makeCompound([body.shape for body in bodies])


def placement_of(part: Request) -> Any:
    rotation = FreeCAD.Rotation()
    for turn in part["rotate"]:
        rotation = FreeCAD.Rotation(FreeCAD.Vector(*turn["axis"]), turn["angle"]).multiply(rotation)
    return FreeCAD.Placement(FreeCAD.Vector(*part["position"]), rotation)


def place_parts(parts: list[Request]) -> tuple[list[Design], dict[str, Instance]]:
    designs: dict[str, Design] = {}
    instances: dict[str, Instance] = {}

    for part in parts:
        key = json.dumps([part.get(field) for field in DESIGN_FIELDS], sort_keys=True)
        if key not in designs:
            designs[key] = Design(part, build_shape(part), [])
        designs[key].parts.append(part["name"])

        placement = placement_of(part)
        if "relative_to" in part:
            placement = instances[part["relative_to"]].placement.multiply(placement)

        shape = designs[key].shape.copy()
        shape.Placement = placement
        instances[part["name"]] = Instance(designs[key], placement, shape)

    return list(designs.values()), instances


def overlap(first: Any, second: Any) -> float:
    """Solid by solid, since Boolean operations go wrong on a compound whose solids meet."""
    pairs = itertools.product(first.Solids, second.Solids)
    return sum(
        volume_of(one.common(other))
        for one, other in pairs
        if one.BoundBox.intersect(other.BoundBox)
    )


def measure_fit(instances: dict[str, Instance], has_clearance: bool) -> dict[str, Any]:
    interferences = []
    gaps = []
    for first, second in itertools.combinations(instances, 2):
        shapes = instances[first].shape, instances[second].shape

        volume = overlap(*shapes)
        if volume > LEAST_INTERFERENCE:
            interferences.append((first, second, volume))
            gaps.append(0.0)
        elif has_clearance:
            gaps.append(shapes[0].distToShape(shapes[1])[0])

    values: dict[str, Any] = {
        "interference": sum(volume for _, _, volume in interferences),
        "interferences": [dict(zip(("first", "second", "volume"), row)) for row in interferences],
    }
    if has_clearance:
        values["clearance"] = min(gaps, default=None)
    return values


def list_entry(design: Design) -> dict[str, Any]:
    density = design.fields.get("density")
    return {
        "part": design.fields["name"],
        "quantity": len(design.parts),
        "file": design.fields.get("model") or design.fields["script"],
        "volume": volume_of(design.shape),
        "mass": None if density is None else mass_of(design.shape, density),
        "instances": " ".join(design.parts),
    }


def make_assembly(designs: list[Design], instances: dict[str, Instance]) -> Any:
    """Each design is stored once, and each part is a link to it."""
    FreeCAD.ParamGet("User parameter:BaseApp/Preferences/Document").SetBool("DuplicateLabels", True)
    document = FreeCAD.newDocument("Assembly")
    assembly = document.addObject("App::Part", "Assembly")

    for design in designs:
        original = add_shape(document, design.fields["name"], design.shape)
        original.Visibility = False

        for name in design.parts:
            link = assembly.newObject("App::Link", "Link")
            link.setLink(original)
            link.Label = name
            link.Placement = instances[name].placement

    document.recompute()
    return assembly


def main(request: Request, report: Report) -> None:
    redirect_links()

    shared = {"density": request["density"]} if "density" in request else {}
    designs, instances = place_parts([shared | part for part in request["parts"]])

    pieces = [(each.shape, each.design.fields.get("density")) for each in instances.values()]
    report.values.update(measure(pieces))
    report.values.update(measure_fit(instances, request["clearance"]))
    report.values["parts"] = [list_entry(design) for design in designs]

    assembly = make_assembly(designs, instances)
    if "step" in request["formats"]:
        write_step([assembly], "assembly.step")
    if "fcstd" in request["formats"]:
        write_document(assembly.Document, "assembly.FCStd", {})
    if "stl" in request["formats"]:
        write_stl([shape for shape, _ in pieces], "assembly.stl", request, report)
