"""The driver of tenon.freecad/1."""

from __future__ import annotations

from typing import Any

import FreeCAD

from tenon_driver import Report, Request
from tenon_export import add_shape, write_document, write_step, write_stl
from tenon_fcstd import read_members, redirect_links, view_members
from tenon_measure import measure
from tenon_model import Model, build_model, read_value


def save_document(model: Model, request: Request) -> None:
    """A script that worked on bare shapes has left nothing in the document."""
    for body in model.bodies:
        if not model.document.getObjectsByLabel(body.name):
            add_shape(model.document, body.name, body.shape)
    model.document.recompute()

    original = request.get("model", "")
    view = view_members(read_members(original)) if original.lower().endswith(".fcstd") else {}
    write_document(model.document, "part.FCStd", view)


def export(model: Model, request: Request, report: Report) -> None:
    if "fcstd" in request["formats"]:
        save_document(model, request)

    if "step" in request["formats"]:
        document = FreeCAD.newDocument("Parts")
        write_step([add_shape(document, *body) for body in model.bodies], "part.step")

    if "stl" in request["formats"]:
        write_stl([body.shape for body in model.bodies], "part.stl", request, report)


def main(request: Request, report: Report) -> None:
    redirect_links()

    own_values: dict[str, Any] = {}
    model = build_model(request, own_values)
    for name, place in request["values"].items():
        own_values[name] = read_value(model, place)

    report.values.update(measure([(body.shape, request.get("density")) for body in model.bodies]))
    report.values["objects"] = [body.name for body in model.bodies]
    export(model, request, report)
    report.add_own_values(own_values)
