"""Numbers about the data: counts, ranges and integrals."""

from __future__ import annotations

from typing import Any

from paraview import servermanager, simple

from tenon_arrays import arrays_of, find_array, is_empty
from tenon_driver import Failure, Request
from tenon_pipeline import Pipeline

# What IntegrateVariables calls the size of cells of one, two and three dimensions.
EXTENTS = ("Length", "Area", "Volume")

# Marks the points of a probe that lie inside the data. The others get zeros or NaN.
PROBE_MASK = "vtkValidPointMask"


def summary(step: Any) -> dict[str, Any]:
    information = step.GetDataInformation()

    bounds = None
    if information.GetNumberOfPoints() > 0:
        limits = information.GetBounds()
        bounds = {"min": limits[0::2], "max": limits[1::2]}

    ranges: dict[str, Any] = {}
    for array in arrays_of(step):
        if found := array.range():
            ranges.setdefault(array.name, {"min": found[0], "max": found[1]})

    return {
        "points": information.GetNumberOfPoints(),
        "cells": information.GetNumberOfCells(),
        "bounds": bounds,
        "ranges": ranges,
    }


def integrate(step: Any, time: float) -> Any:
    integrals = simple.IntegrateVariables(step)
    integrals.UpdatePipeline(time)
    return servermanager.Fetch(integrals)


def extent_of(integrals: Any, names: tuple[str, ...]) -> float:
    for name in names:
        if array := integrals.GetCellData().GetArray(name):
            return float(array.GetValue(0))
    raise Failure(f"the data has no cells with a {' or '.join(names).lower()}")


def integral(step: Any, wanted: Request, time: float) -> float | list[float]:
    array = find_array(step, wanted["array"])
    integrals = integrate(step, time)
    extent = extent_of(integrals, EXTENTS)

    is_on_points = array.association == "POINTS"
    attributes = integrals.GetPointData() if is_on_points else integrals.GetCellData()
    sums = attributes.GetArray(array.name)
    if sums is None:
        raise Failure(f"the array '{array.name}' does not lie on all of the data's points or cells")

    divisor = extent if wanted["measure"] == "mean" else 1.0
    results: list[float] = [total / divisor for total in sums.GetTuple(0)]
    index = array.component_index(wanted.get("component"))
    return results if index < 0 else results[index]


def extreme(step: Any, wanted: Request) -> float:
    for array in arrays_of(step):
        if array.name == PROBE_MASK and array.range() == (0, 0):
            raise Failure("the probe lies outside the data")

    found = find_array(step, wanted["array"]).range(wanted.get("component"))
    if found is None:
        raise Failure(f"the array '{wanted['array']}' holds no finite number")
    return found[0] if wanted["measure"] == "min" else found[1]


def measure(pipeline: Pipeline, wanted: Request) -> Any:
    step = pipeline.step(wanted.get("of"))
    kind = wanted["measure"]

    if kind in ("points", "cells"):
        return summary(step)[kind]
    if kind.capitalize() in EXTENTS:
        if is_empty(step):
            return 0
        return extent_of(integrate(step, pipeline.time), (kind.capitalize(),))

    if is_empty(step):
        raise Failure("the data is empty")
    if kind in ("min", "max"):
        return extreme(step, wanted)
    return integral(step, wanted, pipeline.time)


def value_of(pipeline: Pipeline, wanted: Request) -> Any:
    if not wanted["all_times"]:
        return measure(pipeline, wanted)
    return [measure(pipeline, wanted) for _ in pipeline.each_time()]
