"""Opens a model, sets its parameters, runs its script, and finds the shapes that result."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

import FreeCAD
import Import
import Part

from tenon_driver import Failure, Request, unknown_name
from tenon_script import run_script
from tenon_settings import (
    Change,
    UnknownSetting,
    as_data,
    filled_cells,
    find_setting,
    is_sheet,
    objects_called,
    words_of,
)

# The links through which an operation takes other objects and stands in their place.
CONSUMING_LINKS = ("Base", "Tool", "Shapes", "Links", "BaseFeature", "ElementList")


class Body(NamedTuple):
    name: str
    shape: Any  # In the model's global coordinates.


class Model(NamedTuple):
    document: Any
    bodies: list[Body]


def all_objects(document: Any) -> list[Any]:
    """Those of the document, and then those of the documents that it links to."""
    linked = [other for other in FreeCAD.listDocuments().values() if other != document]
    return [item for each in [document, *linked] for item in each.Objects]


def touch_links(document: Any) -> None:
    """FreeCAD goes by a date in a linked document, and so can miss that it has changed."""
    for item in all_objects(document):
        if any(target.Document != item.Document for target in item.OutList):
            item.touch()
            if is_sheet(item):
                for cell in filled_cells(item):
                    item.touchCells(cell)


def open_document(path: str) -> Any:
    # Otherwise only the linked objects of a linked document are loaded, and none can be changed.
    FreeCAD.ParamGet("User parameter:BaseApp/Preferences/Document").SetBool(
        "NoPartialLoading", True
    )

    if path.lower().endswith(".fcstd"):
        document = FreeCAD.openDocument(os.path.abspath(path))
        touch_links(document)
        return document

    document = FreeCAD.newDocument("Model")

    # With its default options, FreeCAD 0.20 crashes on an assembly.
    Import.insert(path, document.Name, merge=False, useLinkGroup=False)
    return document


def fault_of(item: Any) -> str:
    if is_sheet(item):
        for cell in filled_cells(item):
            content = item.get(cell)
            if isinstance(content, str) and content.startswith("ERR:"):
                return f"{item.Label}.{cell}: {content}"
    return f"{item.Label}: {item.getStatusString()}"


def recompute(document: Any, tolerated: list[str]) -> None:
    """FreeCAD only marks an object that fails, and keeps the shape that it had before."""
    for each in reversed(FreeCAD.listDocuments().values()):
        each.recompute()

    faults = [
        fault_of(item)
        for item in all_objects(document)
        if not item.isValid() and item.Name not in tolerated and item.Label not in tolerated
    ]
    if faults:
        raise Failure("the recompute failed: " + "; ".join(faults))


def set_parameters(document: Any, fields: Request) -> tuple[list[Change], dict[str, Any]]:
    """Also returns the parameters that are left for the script."""
    changes = []
    left = {}

    # Their order in the document is no part of the cache key, so it must not change the result.
    for name, value in sorted(fields["parameters"].items()):
        try:
            changes.append(Change(name, find_setting(name, all_objects(document)), value))
        except UnknownSetting:
            if "script" not in fields:
                raise
            left[name] = value
    return changes, left


def body_of(item: Any) -> Body:
    shape = Part.getShape(item).copy()
    container = item.getParentGeoFeatureGroup()
    if container is not None and not shape.isNull():
        shape.Placement = container.getGlobalPlacement().multiply(shape.Placement)
    return Body(item.Label, shape)


def has_own_shape(item: Any) -> bool:
    return any(map(item.isDerivedFrom, ("Part::Feature", "App::Link", "App::LinkGroup")))


def is_consumed(item: Any) -> bool:
    for user in item.InList:
        if not has_own_shape(user):
            continue
        for name in set(CONSUMING_LINKS).intersection(user.PropertiesList):
            link = getattr(user, name)
            if item in (link if isinstance(link, (list, tuple)) else [link]):
                return True
    return False


def is_shown(item: Any) -> bool:
    container = item.getParentGeoFeatureGroup() or item.getParentGroup()
    return bool(item.Visibility) and (container is None or is_shown(container))


def is_finished_part(item: Any) -> bool:
    """A group is none: its members are, unless they are the steps of a Part Design body."""
    container = item.getParentGeoFeatureGroup()
    if container is not None and container.isDerivedFrom("PartDesign::Body"):
        return False
    return has_own_shape(item) and not is_consumed(item)


def finished_bodies(document: Any) -> list[Body]:
    parts = [item for item in document.Objects if is_finished_part(item) and is_shown(item)]
    bodies = [body for body in map(body_of, parts) if body.shape.Solids]
    if not bodies:
        raise Failure(
            "the model has no visible solid; name what to take in `objects`, "
            "or in a script set `result`"
        )
    return bodies


def named_bodies(document: Any, names: list[str]) -> list[Body]:
    bodies = []
    for name in names:
        item = next(objects_called(name, document.Objects), None)
        if item is None:
            labels = [other.Label for other in document.Objects]
            raise unknown_name("the model has no object", name, labels)
        bodies.append(body_of(item))
    return bodies


def result_bodies(result: Any, name: str) -> list[Body]:
    if isinstance(result, Part.Shape):
        return [Body(name, result)]
    if isinstance(result, FreeCAD.DocumentObject):
        return [body_of(result)]

    if isinstance(result, (list, tuple)):
        result = {f"{name}{number}": item for number, item in enumerate(result, 1)}
    if isinstance(result, dict) and result:
        return [body for key, item in result.items() for body in result_bodies(item, str(key))]

    raise Failure(
        "the script's `result` must be a shape, an object, or a list or a map of those, "
        f"not {result!r}"
    )


def require_sound(body: Body, tolerated: list[str]) -> None:
    if body.shape.isNull() or not body.shape.Faces:
        raise Failure(f"the shape of {body.name} is empty")
    if body.name in tolerated:
        return

    if any(solid.Volume <= 0 for solid in body.shape.Solids):
        raise Failure(f"the shape of {body.name} is inside out: its volume is not positive")
    if not body.shape.isValid():
        raise Failure(
            f"the shape of {body.name} fails FreeCAD's check of geometry; "
            "list it in `tolerate` to use it as it is"
        )


def script_result(
    document: Any, script: str, parameters: dict[str, Any], values: dict[str, Any]
) -> Any:
    FreeCAD.setActiveDocument(document.Name)
    known = {"App": FreeCAD, "FreeCAD": FreeCAD, "Part": Part, "doc": document}
    try:
        return run_script(script, parameters, values, **known).get("result")
    except Failure as failure:
        cause = failure.__cause__ or failure
        raise Failure(str(failure).replace(str(cause), words_of(cause))) from failure


def build_model(fields: Request, values: dict[str, Any]) -> Model:
    """`fields` has `model` or `script` or both. A script may add to `values`."""
    document = open_document(fields["model"]) if "model" in fields else FreeCAD.newDocument("Model")
    tolerated = fields["tolerate"]

    changes, left = set_parameters(document, fields)
    recompute(document, tolerated)

    result = None
    if "script" in fields:
        result = script_result(document, fields["script"], left, values)
        document = FreeCAD.ActiveDocument or FreeCAD.newDocument("Model")
        recompute(document, tolerated)

    for change in changes:
        change.require_effect()

    if "objects" in fields:
        bodies = named_bodies(document, fields["objects"])
    elif result is not None:
        bodies = result_bodies(result, "Part")
    else:
        bodies = finished_bodies(document)

    for body in bodies:
        require_sound(body, tolerated)
    return Model(document, bodies)


def read_value(model: Model, name: str) -> Any:
    return as_data(find_setting(name, all_objects(model.document)).read())
