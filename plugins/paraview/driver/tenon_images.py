"""Draws the pipeline, or takes a picture of a view that a state or a script has set up."""

from __future__ import annotations

import os
from typing import Any

from paraview import servermanager, simple

from tenon_arrays import MAGNITUDE, find_array, is_empty
from tenon_camera import aim
from tenon_driver import Failure, Request, unknown_name
from tenon_pipeline import Pipeline, named_views
from tenon_properties import set_properties, set_property

# The share of the picture's width that a legend takes.
LEGEND_WIDTH = 0.16


def rgb(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour.removeprefix("#"))]


def ink_on(background: list[float]) -> list[float]:
    return [0.1] * 3 if sum(background) > 1.5 else [1.0] * 3


def font_size(image: Request) -> int:
    return max(10, round(int(image["size"][1]) / 34))


def colour_range(pipeline: Pipeline, layer: Request, all_times: bool) -> tuple[float, float]:
    if "range" in layer:
        return layer["range"][0], layer["range"][1]

    ranges = [
        find_array(pipeline.step(layer.get("of")), layer["color"]).range(layer.get("component"))
        for _ in (pipeline.each_time() if all_times else [0])
    ]
    limits = [limit for found in ranges if found for limit in found]
    return min(limits, default=0.0), max(limits, default=1.0)


def apply_preset(table: Any, preset: str) -> None:
    presets = servermanager.vtkSMTransferFunctionPresets.GetInstance()
    names = [presets.GetPresetName(index) for index in range(presets.GetNumberOfPresets())]
    if preset not in names:
        raise unknown_name("ParaView has no colour map", preset, names)
    table.ApplyPreset(preset, True)


def colour_by(display: Any, pipeline: Pipeline, layer: Request, all_times: bool) -> Any:
    """Returns the colour table, which no other layer or picture shares."""
    array = find_array(pipeline.step(layer.get("of")), layer["color"])
    simple.ColorBy(display, (array.association, array.name), separate=True)

    table = display.LookupTable
    index = array.component_index(layer.get("component"))
    table.VectorMode = "Magnitude" if index == MAGNITUDE else "Component"
    table.VectorComponent = max(index, 0)
    table.AutomaticRescaleRangeMode = "Never"
    apply_preset(table, layer.get("colormap", "Cool to Warm"))

    low, high = colour_range(pipeline, layer, all_times)
    if high < low:
        raise Failure(f"the range of colours runs backwards, from {low} to {high}")
    table.RescaleTransferFunction(low, high)
    table.ScalarOpacityFunction.RescaleTransferFunction(low, high)

    if layer.get("log"):
        if low <= 0:
            raise Failure(f"a logarithmic scale cannot start at {low}; give a `range` above 0")
        table.MapControlPointsToLogSpace()
        table.UseLogScale = 1
    return table


def show_layer(view: Any, pipeline: Pipeline, layer: Request, all_times: bool) -> Any:
    """Returns the colour table, if the layer has one."""
    step = pipeline.step(layer.get("of"))

    # A view shows each step only once, so a second layer of it needs a copy.
    is_shown = servermanager.GetRepresentation(step, view) is not None
    display = simple.Show(simple.PassArrays(step) if is_shown else step, view)
    display.EdgeColor = [0.15] * 3
    display.Ambient = 0.35
    display.Diffuse = 0.7
    display.Opacity = layer.get("opacity", 1)

    table = None
    colour = layer.get("color", "#b4bcc6")
    if isinstance(colour, str) and colour.startswith("#"):
        display.ColorArrayName = ["POINTS", ""]
        display.DiffuseColor = display.AmbientColor = rgb(colour)
    elif not is_empty(step):
        table = colour_by(display, pipeline, layer, all_times)

    set_property(display, "Representation", layer.get("representation", "Surface"), {})
    set_properties(display, layer.get("properties", {}), pipeline.steps)
    return table


def add_legend(view: Any, table: Any, image: Request) -> None:
    legend = image["legend"] if isinstance(image.get("legend"), dict) else {}
    name = image["color"] if isinstance(image["color"], str) else image["color"][1]

    bar = simple.GetScalarBar(table, view)
    bar.Visibility = 1
    bar.Title = legend.get("title", f"{name} {image.get('component', '')}".strip())
    bar.ComponentTitle = ""
    bar.LabelFormat = bar.RangeLabelFormat = legend.get("format", "%.3g")
    bar.AutomaticLabelFormat = 0
    bar.TitleColor = bar.LabelColor = ink_on(list(view.Background))
    bar.TitleFontSize = bar.LabelFontSize = bar.ScalarBarThickness = font_size(image)

    bar.WindowLocation = "Any Location"
    bar.Position = [1 - LEGEND_WIDTH, 0.15]
    bar.ScalarBarLength = 0.7
    set_properties(bar, legend.get("properties", {}), {})


def add_title(view: Any, image: Request) -> None:
    display = simple.Show(simple.Text(Text=image["title"]), view)
    display.Color = ink_on(list(view.Background))
    display.FontSize = font_size(image) + 2


def bounds_around(steps: list[Any]) -> list[float]:
    boxes = [step.GetDataInformation().GetBounds() for step in steps if not is_empty(step)]
    if not boxes:
        raise Failure("there is nothing to draw: the data is empty")
    return [(max if side % 2 else min)(box[side] for box in boxes) for side in range(6)]


def colour_axes(view: Any) -> None:
    ink = ink_on(list(view.Background))
    view.OrientationAxesLabelColor = view.AxesGrid.GridColor = ink
    for axis in "XYZ":
        setattr(view.AxesGrid, f"{axis}TitleColor", ink)
        setattr(view.AxesGrid, f"{axis}LabelColor", ink)


def draw(pipeline: Pipeline, image: Request) -> Any:
    layers = [image, *image.get("overlays", [])]
    bounds = bounds_around([pipeline.step(layer.get("of")) for layer in layers])

    view = simple.CreateView("RenderView")
    view.ViewSize = image["size"]
    view.ViewTime = pipeline.time
    view.UseColorPaletteForBackground = 0
    view.Background = rgb(image.get("background", "#ffffff"))
    view.OrientationAxesVisibility = image.get("axes", True)
    colour_axes(view)

    tables = [show_layer(view, pipeline, layer, image["all_times"]) for layer in layers]
    has_legend = tables[0] is not None and image.get("legend") is not False
    if has_legend:
        add_legend(view, tables[0], image)
    if "title" in image:
        add_title(view, image)

    aim(view, image.get("camera", {}), bounds, 1 - LEGEND_WIDTH if has_legend else 1)
    return view


def existing_view(views: dict[str, Any], name: str) -> Any:
    if name not in views:
        raise unknown_name("there is no view", name, views)
    return views[name]


def save_image(pipeline: Pipeline, image: Request) -> int:
    """Returns the number of pictures."""
    view = existing_view(named_views(), image["view"]) if "view" in image else draw(pipeline, image)
    set_properties(view, image["view_properties"], pipeline.steps)

    def save(path: str) -> None:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        options = {"ImageResolution": image["size"], "TransparentBackground": image["transparent"]}
        if not simple.SaveScreenshot(path, view, **options):
            raise Failure(f"ParaView could not write {path}")

    if not image["all_times"]:
        save(image["path"])
        return 1

    for index in pipeline.each_time():
        save(f"{image['path']}/{index:05}.png")
    return max(len(pipeline.times), 1)
