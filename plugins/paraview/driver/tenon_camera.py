"""Places a view's camera."""

from __future__ import annotations

import math
from typing import Any

from tenon_driver import Failure, Request

# The share of the picture that the data may fill.
FILL = 0.9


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
