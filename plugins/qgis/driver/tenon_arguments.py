"""Turns a step's fields into an algorithm's arguments.

QGIS ignores an argument that it has no parameter for, and makes something of nearly any value:
the text "no" is true, and a misspelt field or CRS is none at all. Such things are refused here.
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsExpression,
    QgsFeatureRequest,
    QgsProcessing,
    QgsProcessingParameterNumber,
    QgsProcessingUtils,
    QgsProperty,
    QgsProviderRegistry,
)
from tenon_driver import Failure, Request, unknown_name

VECTOR_TYPES = {"source", "vector"}
NUMBER_TYPES = {"number", "distance", "duration", "scale"}


def short_name(parameter: Any) -> str:
    """A model calls a result "native:buffer_1:Wide zones"; this gives "Wide_zones"."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", parameter.name().rpartition(":")[2])


def destination_for(algorithm: Any, name: str) -> Any:
    destinations = algorithm.destinationParameterDefinitions()
    matching = [parameter for parameter in destinations if short_name(parameter) == name]
    if not matching:
        raise unknown_name("the algorithm has no output", name, map(short_name, destinations))
    if len(matching) > 1:
        raise Failure(f"the model has several results called '{name}'; rename them")
    return matching[0]


def layer_file(staged: str) -> Path:
    """A shapefile that another node wrote is a directory."""
    path = Path(staged)
    shapefiles = list(path.glob("*.shp"))
    return shapefiles[0] if len(shapefiles) == 1 else path


def with_sublayer(path: Path, parameter: str, chosen: str | None) -> str:
    """QGIS would take the first of several layers."""
    found = QgsProviderRegistry.instance().providerMetadata("ogr").querySublayers(str(path))
    names = {layer.name() for layer in found} - {"layer_styles"}

    if chosen is None and len(names) > 1:
        listed = ", ".join(sorted(names))
        raise Failure(f"{path.name} holds {listed}; choose one with sublayers.{parameter}")
    if chosen is not None and chosen not in names:
        raise unknown_name(f"{path.name} has no layer", chosen, names)
    return str(path) if chosen is None else f"{path}|layername={chosen}"


def choice_index(parameter: Any, value: Any) -> Any:
    labels = parameter.options()
    if isinstance(value, list):
        return [choice_index(parameter, item) for item in value]
    if not isinstance(value, str) or parameter.usesStaticStrings():
        return value
    if value not in labels:
        raise unknown_name(f"{parameter.name()} has no choice", value, labels)
    return labels.index(value)


def default_for(parameter: Any) -> Any:
    """QGIS does not fill in the default of every kind of parameter."""
    return QgsProcessing.TEMPORARY_OUTPUT if parameter.isDestination() else parameter.defaultValue()


def fields_in_expression(name: str, text: str) -> list[str]:
    """None are listed if it also reads another layer, whose fields they might be."""
    expression = QgsExpression(text)
    if expression.hasParserError():
        raise Failure(f"{name} is not an expression: {expression.parserErrorString().strip()}")

    functions = expression.referencedFunctions()
    if any(re.fullmatch(r"(relation_)?aggregate|overlay_.*", function) for function in functions):
        return []
    return sorted(expression.referencedColumns() - {QgsFeatureRequest.ALL_ATTRIBUTES})


def require_number(parameter: Any, value: Any) -> None:
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise Failure(f"{parameter.name()} takes a number, not {value!r}")
    if parameter.dataType() == QgsProcessingParameterNumber.Integer and value != int(value):
        raise Failure(f"{parameter.name()} takes a whole number, not {value}")
    if not parameter.minimum() <= value <= parameter.maximum():
        limits = f"{parameter.minimum():g} to {parameter.maximum():g}"
        raise Failure(f"{parameter.name()} takes {limits}, not {value}")


class Arguments:
    def __init__(self, algorithm: Any, context: Any, request: Request) -> None:
        self.algorithm = algorithm
        self.context = context
        self.request = request
        self.arguments: dict[str, Any] = {}

    def collect(self) -> dict[str, Any]:
        """Layers come first, since fields and distances are judged by them."""
        for name, files in self.request["layers"].items():
            self.arguments[name] = self.layer_argument(self.input_parameter(name), files)

        for name, value in self.request["parameters"].items():
            self.arguments[name] = self.value_argument(self.input_parameter(name), value)

        for parameter in self.algorithm.parameterDefinitions():
            if not parameter.flags() & parameter.FlagOptional:
                self.arguments.setdefault(parameter.name(), default_for(parameter))

        for name, path in self.request["outputs"].items():
            self.arguments[destination_for(self.algorithm, name).name()] = os.path.abspath(path)
        return self.arguments

    def input_parameter(self, name: str) -> Any:
        by_name = {item.name(): item for item in self.algorithm.parameterDefinitions()}
        if name not in by_name:
            inputs = [other for other, item in by_name.items() if not item.isDestination()]
            raise unknown_name("the algorithm has no parameter", name, inputs)
        if by_name[name].isDestination():
            raise Failure(f"{name} is a result; name its file under `outputs`")
        return by_name[name]

    def layer_argument(self, parameter: Any, files: str | list[str]) -> Any:
        name = parameter.name()
        chosen = self.request["sublayers"].get(name)
        paths = [layer_file(file) for file in (files if isinstance(files, list) else [files])]

        if parameter.type() == "multilayer":
            return [with_sublayer(path, name, chosen) for path in paths]
        if len(paths) != 1:
            raise Failure(f"{name} takes one file, not {len(paths)}")
        if parameter.type() in VECTOR_TYPES or chosen is not None:
            return with_sublayer(paths[0], name, chosen)
        return str(paths[0])

    def value_argument(self, parameter: Any, value: Any) -> Any:
        name, kind = parameter.name(), parameter.type()

        if value is None:
            return None
        if isinstance(value, dict) and list(value) in (["field"], ["expression"]):
            return self.data_defined(parameter, value)
        if kind == "enum":
            return choice_index(parameter, value)

        if kind in NUMBER_TYPES:
            require_number(parameter, value)
        if kind == "distance":
            self.refuse_unmeant_degrees(parameter, value)
        elif kind == "boolean" and not isinstance(value, bool):
            raise Failure(f"{name} takes true or false, not {value!r}")
        elif kind == "crs" and not QgsCoordinateReferenceSystem(str(value)).isValid():
            raise Failure(f"{name} takes a CRS such as EPSG:4326, and QGIS has no '{value}'")
        elif kind == "expression" and value != "":
            fields = fields_in_expression(name, str(value))
            self.require_fields(parameter.parentLayerParameterName(), fields)
        elif kind == "field":
            fields = value if isinstance(value, list) else [value]
            self.require_fields(parameter.parentLayerParameterName(), fields)
        return value

    def data_defined(self, parameter: Any, value: dict[str, str]) -> Any:
        if "field" in value:
            fields = [value["field"]]
            defined = QgsProperty.fromField(value["field"])
        else:
            fields = fields_in_expression(parameter.name(), value["expression"])
            defined = QgsProperty.fromExpression(value["expression"])

        # QGIS would use the parameter's default for every feature.
        if fields and not parameter.isDynamic():
            raise Failure(f"{parameter.name()} is the same for all features, and takes no field")

        self.require_fields(parameter.dynamicLayerParameterName(), fields)
        return defined

    def layer_of(self, name: str) -> Any:
        """None unless that parameter was given one layer, which QGIS can open."""
        source = self.arguments.get(name)
        if not isinstance(source, str):
            return None
        return QgsProcessingUtils.mapLayerFromString(source, self.context)

    def require_fields(self, layer_parameter: str, names: list[str]) -> None:
        layer = self.layer_of(layer_parameter)
        if not hasattr(layer, "fields"):
            return

        for name in map(str, names):
            if layer.fields().lookupField(name) < 0:
                raise unknown_name(f"{layer_parameter} has no field", name, layer.fields().names())

    def refuse_unmeant_degrees(self, parameter: Any, distance: float) -> None:
        layer = self.layer_of(parameter.parentParameterName())
        if layer is None or distance == 0 or self.request["degrees"]:
            return

        if layer.crs().isGeographic():
            raise Failure(
                f"{parameter.name()} would be {distance} degrees, since the layer is in "
                f"{layer.crs().authid()}; reproject it first, or say `degrees: true`"
            )
