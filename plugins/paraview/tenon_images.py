"""Draws the pipeline, or takes a picture of a view that a state or a script has set up."""

from __future__ import annotations

import math
import os
from typing import Any

from paraview import servermanager, simple

from tenon_arrays import MAGNITUDE, find_array, is_empty
from tenon_driver import Failure, Request, unknown_name
from tenon_pipeline import Pipeline, named_views
from tenon_properties import set_properties, set_property

# The share of the picture's width that a legend takes, and of its size that the data may fill.
LEGEND_WIDTH = 0.16
FILL = 0.9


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
    display = simple.Show(step, view)
    display.EdgeColor = [0.15] * 3
    display.Ambient = 0.25
    display.Diffuse = 0.8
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


def dot(first: Any, second: Any) -> float:
    return float(sum(one * other for one, other in zip(first, second)))


def default_direction(bounds: list[float]) -> list[float]:
    """Flat data is seen face on, and other data from a corner."""
    for axis, direction in ((2, [0.0, 0, -1]), (1, [0.0, 1, 0]), (0, [-1.0, 0, 0])):
        if math.isclose(bounds[2 * axis], bounds[2 * axis + 1], abs_tol=1e-12):
            return direction
    return [-1, 1.2, -0.8]


def frame(view: Any, bounds: list[float], share_of_width: float, zoom: float) -> None:
    """Moves the camera along its direction until the box fills the left part of the picture."""
    camera = view.GetActiveCamera()
    matrix = camera.GetViewTransformMatrix()
    right, up, back = ([matrix.GetElement(row, column) for column in range(3)] for row in range(3))

    centre = list(camera.GetFocalPoint())
    corners = [
        (x - centre[0], y - centre[1], z - centre[2])
        for x in bounds[0:2]
        for y in bounds[2:4]
        for z in bounds[4:6]
    ]
    aspect = share_of_width * view.ViewSize[0] / view.ViewSize[1]
    heights = [
        max(abs(dot(corner, up)), abs(dot(corner, right)) / aspect) / (FILL * zoom)
        for corner in corners
    ]
    if max(heights) == 0:
        return

    slope = math.tan(math.radians(view.CameraViewAngle) / 2)
    distance = max(height / slope + dot(corner, back) for height, corner in zip(heights, corners))
    view.CameraParallelScale = max(heights)
    view.CameraPosition = [at + distance * step for at, step in zip(centre, back)]
    camera.SetWindowCenter(1 - share_of_width, 0)


def aim(view: Any, wanted: Request, bounds: list[float], share_of_width: float) -> None:
    middle = [(low + high) / 2 for low, high in zip(bounds[0::2], bounds[1::2])]
    focus = wanted.get("focal_point", middle)

    direction = wanted.get("direction", default_direction(bounds))
    position = wanted.get("position", [at - step for at, step in zip(focus, direction)])
    direction = [to - start for to, start in zip(focus, position)]

    up = wanted.get("up", [0, 0, 1] if direction[0] or direction[1] else [0, 1, 0])
    if math.isclose(dot(direction, up) ** 2, dot(direction, direction) * dot(up, up)):
        raise Failure("the camera's direction is zero, or is parallel to `up`")

    view.CameraParallelProjection = wanted.get("parallel", False)
    view.CameraFocalPoint = focus
    view.CameraPosition = position
    view.CameraViewUp = up

    if "position" not in wanted:
        frame(view, bounds, share_of_width, wanted.get("zoom", 1))
    else:
        view.CameraViewAngle /= wanted.get("zoom", 1)
        slope = math.tan(math.radians(view.CameraViewAngle) / 2)
        view.CameraParallelScale = slope * math.dist(focus, position)


def bounds_around(steps: list[Any]) -> list[float]:
    boxes = [step.GetDataInformation().GetBounds() for step in steps if not is_empty(step)]
    if not boxes:
        raise Failure("there is nothing to draw: the data is empty")
    return [(max if side % 2 else min)(box[side] for box in boxes) for side in range(6)]


def draw(pipeline: Pipeline, image: Request) -> Any:
    layers = [image, *image.get("overlays", [])]
    bounds = bounds_around([pipeline.step(layer.get("of")) for layer in layers])

    view = simple.CreateView("RenderView")
    view.ViewSize = image["size"]
    view.ViewTime = pipeline.time
    view.UseColorPaletteForBackground = 0
    view.Background = rgb(image.get("background", "#ffffff"))
    view.OrientationAxesVisibility = image.get("axes", True)
    view.OrientationAxesLabelColor = ink_on(list(view.Background))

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
