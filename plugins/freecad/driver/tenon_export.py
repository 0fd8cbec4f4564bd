"""Writes the outputs, with equal bytes for equal models."""

from __future__ import annotations

import math
import pathlib
import re
from typing import Any

import Import
import Part

from tenon_driver import Report, Request
from tenon_fcstd import finish_saved_document


def vacated(path: str) -> str:
    """An input may have the output's name, and may be a link to a source that is used in place."""
    pathlib.Path(path).unlink(missing_ok=True)
    return path


def add_shape(document: Any, name: str, shape: Any) -> Any:
    feature = document.addObject("Part::Feature", "Shape")
    feature.Label = name
    feature.Shape = shape
    return feature


def write_step(objects: list[Any], path: str) -> None:
    # FreeCAD would otherwise move a single object to the origin.
    Import.export(objects, vacated(path), legacy=False, keepPlacement=True)

    file = pathlib.Path(path)
    stamp = rb"'\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d'"
    file.write_bytes(re.sub(stamp, b"'1970-01-01T00:00:00'", file.read_bytes(), count=1))


def write_stl(shapes: list[Any], path: str, request: Request, report: Report) -> None:
    # It is slow to load, and only STL needs it.
    import MeshPart

    mesh = MeshPart.meshFromShape(
        Shape=Part.makeCompound(shapes).cleaned(),
        LinearDeflection=request["linear_deflection"],
        AngularDeflection=math.radians(request["angular_deflection"]),
        Relative=False,
    )
    mesh.write(vacated(path))
    report.values["triangles"] = mesh.CountFacets


def write_document(document: Any, path: str, view: dict[str, bytes]) -> None:
    document.saveAs(str(pathlib.Path(vacated(path)).absolute()))
    finish_saved_document(path, view)
