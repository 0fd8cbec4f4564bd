"""The driver of tenon.paraview/1. The plugin has added `path` to each export and image."""

from __future__ import annotations

import contextlib
import os
from typing import Iterator

from paraview import simple

from tenon_driver import Failure, Report, Request
from tenon_images import save_image
from tenon_pipeline import Pipeline
from tenon_properties import set_properties
from tenon_script import run_script
from tenon_values import summary, value_of

CSV_DIGITS = 15


@contextlib.contextmanager
def placed(where: str) -> Iterator[None]:
    try:
        yield
    except (Failure, RuntimeError) as error:
        raise Failure(f"in {where}: {error}") from error


def build_pipeline(request: Request, script_values: dict[str, object]) -> Pipeline:
    pipeline = Pipeline(request.get("time"))
    parameters = request["parameters"]

    if "state" in request:
        pipeline.load_state(request["state"])
        parameters = pipeline.set_parameters(parameters, "script" in request)
    elif "data" in request:
        with placed("the reader"):
            pipeline.add_reader(request)

    for given in request["filters"]:
        with placed(f"the filter '{given.get('name', given['type'])}'"):
            pipeline.add_filter(given)
    pipeline.show_time(pipeline.time)

    if "script" in request:
        simple.SetActiveSource(pipeline.last)
        run_script(request["script"], parameters, script_values, data=pipeline.last)
        pipeline.adopt_sources()
        pipeline.show_time(pipeline.time)

    pipeline.require_time_in_range()
    return pipeline


def write_data(pipeline: Pipeline, export: Request, path: str) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    step = pipeline.step(export.get("of"))

    # ParaView has no other way to say that it lacks a writer.
    try:
        writer = simple.CreateWriter(path, step)
    except AttributeError as error:
        kind = step.GetDataInformation().GetDataSetTypeAsString()
        raise Failure(f"ParaView cannot write a {kind} as .{export['format']}") from error

    if export["format"] == "csv":
        writer.Precision = CSV_DIGITS

    # With a current Expat, the VTK of Debian 12 cannot read the appended data that it writes.
    if "DataMode" in writer.ListProperties():
        writer.DataMode = "Binary"
    set_properties(writer, export.get("properties", {}), pipeline.steps)
    writer.UpdatePipeline(pipeline.time)


def save_export(pipeline: Pipeline, name: str, export: Request) -> dict[str, int]:
    """Returns the size of each file that was written, by its path."""
    path, extension = export["path"], export["format"]
    if not export["is_directory"]:
        write_data(pipeline, export, path)
        return {path: os.path.getsize(path)}

    if export["all_times"]:
        for index in pipeline.each_time():
            write_data(pipeline, export, f"{path}/{index:05}.{extension}")
    else:
        write_data(pipeline, export, f"{path}/{name}.{extension}")

    files = [os.path.join(folder, file) for folder, _, names in os.walk(path) for file in names]
    return {file: os.path.getsize(file) for file in sorted(files)}


def main(request: Request, report: Report) -> None:
    own_values: dict[str, object] = {}
    pipeline = build_pipeline(request, own_values)

    report.values.update(time=pipeline.time, times=pipeline.times)
    if pipeline.last is not None:
        report.values.update(summary(pipeline.step(None)))

    for name, wanted in request["values"].items():
        with placed(f"the value '{name}'"):
            own_values[name] = value_of(pipeline, wanted)
    report.add_own_values(own_values)

    report.details.update(sizes={}, pictures={})
    for name, export in request["exports"].items():
        with placed(f"the export '{name}'"):
            report.details["sizes"].update(save_export(pipeline, name, export))

    # Otherwise a view's first picture would reset the camera that was chosen for it.
    simple._DisableFirstRenderCameraReset()
    for name, image in request["images"].items():
        with placed(f"the image '{name}'"):
            report.details["pictures"][name] = save_image(pipeline, image)
