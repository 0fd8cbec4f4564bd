"""Describes what an algorithm made, as values. Lengths and areas are in the units of the CRS."""

from __future__ import annotations

import math
import sys
from pathlib import Path
from typing import Any

from qgis.core import QgsRasterLayer, QgsVectorLayer, QgsWkbTypes
from tenon_arguments import destination_for, short_name
from tenon_driver import Failure

PLAIN_OUTPUTS = {"outputNumber", "outputString", "outputBoolean"}


def plain_or_none(value: Any) -> Any:
    """None for Qt's null and for the statistics of nothing."""
    if isinstance(value, float):
        return value if abs(value) < sys.float_info.max else None
    return value if isinstance(value, (bool, int, str)) else None


def plain_results(algorithm: Any, results: dict[str, Any]) -> dict[str, Any]:
    return {
        short_name(output): plain_or_none(results[output.name()])
        for output in algorithm.outputDefinitions()
        if output.type() in PLAIN_OUTPUTS and output.name() in results
    }


def place_of(layer: Any, has_extent: bool) -> dict[str, Any]:
    box = layer.extent()
    corners = [box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()]
    return {
        "crs": layer.crs().authid() or layer.crs().toProj() or None,
        "extent": corners if has_extent else None,
    }


def describe_vector(layer: Any) -> dict[str, Any]:
    features = 0
    areas = []
    lengths = []
    for feature in layer.getFeatures():
        features += 1
        if feature.hasGeometry():
            areas.append(feature.geometry().area())
            lengths.append(feature.geometry().length())

    return {
        "features": features,
        "geometry": QgsWkbTypes.displayString(layer.wkbType()),
        "fields": layer.fields().names(),
        "area": math.fsum(areas),
        "length": math.fsum(lengths),
        **place_of(layer, has_extent=bool(areas)),
    }


def describe_raster(layer: Any) -> dict[str, Any]:
    band = layer.dataProvider().bandStatistics(1)
    statistics = {"min": band.minimumValue, "max": band.maximumValue, "mean": band.mean}

    return {
        "width": layer.width(),
        "height": layer.height(),
        "bands": layer.bandCount(),
        **{name: value if band.elementCount else None for name, value in statistics.items()},
        **place_of(layer, has_extent=True),
    }


def remove_table_date(table: Path) -> None:
    """Bytes 1 to 3 of a .dbf file are its year from 1900, month and day."""
    with table.open("r+b") as file:
        file.seek(1)
        file.write(bytes([70, 1, 1]))


def describe_file(path: str, algorithm: Any, name: str) -> dict[str, Any] | None:
    """None for a result that is no layer, such as an HTML page."""
    for table in Path(path).parent.glob("*.dbf"):
        remove_table_date(table)

    kind = destination_for(algorithm, name).type()
    if kind in ("sink", "vectorDestination"):
        layer, describe = QgsVectorLayer(path, name, "ogr"), describe_vector
    elif kind == "rasterDestination":
        layer, describe = QgsRasterLayer(path, name, "gdal"), describe_raster
    else:
        return None

    if not layer.isValid():
        raise Failure(f"QGIS cannot open the output '{name}' that it wrote")
    return describe(layer)
