"""The steps of a pipeline: a state's, the reader, the filters and a script's."""

from __future__ import annotations

import os
import pathlib
import re
from typing import Any, Iterator

from paraview import servermanager, simple

from tenon_arrays import is_empty
from tenon_driver import Failure, Request, unknown_name
from tenon_properties import as_list, find_step, founding_properties, set_properties, set_property


def types_in(module: Any) -> list[str]:
    return [name for name in dir(module) if not name.startswith("_") and hasattr(simple, name)]


def natural_order(name: str) -> list[Any]:
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def marked_foam_case(entry: pathlib.Path) -> pathlib.Path:
    """The case may be used in place, so its marker goes into a folder of links to its files."""
    folder = pathlib.Path("tenon-driver/case")
    folder.mkdir()
    for member in entry.parent.iterdir():
        (folder / member.name).symlink_to(member.absolute())

    (folder / entry.name).touch()
    return folder / entry.name


def data_files(request: Request) -> list[str]:
    """Several files are a series in time."""
    data = request["data"]
    if isinstance(data, list):
        return data

    if "entry" in request:
        entry = pathlib.Path(data, request["entry"])
        if entry.suffix == ".foam" and not entry.exists():
            entry = marked_foam_case(entry)
        return [str(entry)]

    if os.path.isdir(data):
        return [os.path.join(data, name) for name in sorted(os.listdir(data), key=natural_order)]
    return [data]


def open_reader(files: list[str], kind: str | None) -> Any:
    if not files:
        raise Failure("the directory that `data` names is empty")

    # The XDMF reader finds its other files only if the name has a folder in it.
    paths = [os.path.join(".", file) for file in files]
    names = paths if len(paths) > 1 else paths[0]
    if kind is None:
        return simple.OpenDataFile(names, registrationName="data")

    sources = types_in(servermanager.sources)
    if kind not in sources:
        raise unknown_name("ParaView has no reader", kind, sources)

    prototype = getattr(servermanager.sources, kind)(no_update=True)
    file_property = servermanager.vtkSMCoreUtilities.GetFileNameProperty(prototype.SMProxy)
    if not file_property:
        raise Failure(f"{kind} reads no file; list it in `filters`")
    return getattr(simple, kind)(registrationName="data", **{file_property: names})


def times_of(step: Any) -> list[float]:
    step.UpdatePipelineInformation()
    times = step.GetProperty("TimestepValues")
    return [] if times is None else list(times)


class Pipeline:
    def __init__(self, wanted_time: float | str | None) -> None:
        self.all_steps: list[Any] = []
        self.steps: dict[str, Any] = {}  # By name. None for a name that several have.
        self.last: Any = None
        self.wanted_time = wanted_time
        self.time = 0.0
        self.times: list[float] = []

    def step(self, name: str | None) -> Any:
        """By default the last, with its data brought up to date."""
        step = self.last if name is None else find_step(self.steps, name)
        if step is None:
            raise Failure("the pipeline has no step")
        step.UpdatePipeline(self.time)
        return step

    def settle_time(self, default: float | str = "last") -> None:
        self.times = sorted({time for step in self.all_steps for time in times_of(step)})
        first, last = (self.times[0], self.times[-1]) if self.times else (0.0, 0.0)

        wanted = default if self.wanted_time is None else self.wanted_time
        if isinstance(wanted, str):
            self.time = first if wanted == "first" else last
        else:
            self.time = wanted

    def require_time_in_range(self) -> None:
        """ParaView would show the nearest time instead."""
        if self.wanted_time is None or isinstance(self.wanted_time, str):
            return
        if not self.times:
            raise Failure(f"the data has no times, so none at {self.time}")

        # Files hold times in single precision.
        first, last = self.times[0], self.times[-1]
        slack = 1e-6 * max(abs(first), abs(last))
        if not first - slack <= self.time <= last + slack:
            raise Failure(f"the data runs from the time {first} to {last}, not to {self.time}")

    def register(self, name: str, step: Any) -> None:
        self.all_steps.append(step)
        self.steps[name] = None if name in self.steps else step
        self.last = step

    def adopt_sources(self) -> None:
        """Takes in the steps that a state or a script has made, and the time that it shows."""
        by_age = sorted(simple.GetSources().items(), key=lambda source: int(source[0][1]))
        for (name, _), step in by_age:
            if step not in self.all_steps:
                self.register(name, step)
        self.settle_time(simple.GetTimeKeeper().Time)

    def load_state(self, path: str) -> None:
        simple.LoadState(path)
        self.adopt_sources()
        if not self.steps:
            raise Failure(f"{path} holds no pipeline")

    def set_parameters(self, parameters: dict[str, Any], has_script: bool) -> dict[str, Any]:
        """Sets each Name.Property of a state, and returns what is left for the script."""
        owners = named_views() | self.steps
        left = {}
        for name in sorted(parameters):
            matches = [owner for owner in owners if name.startswith(owner + ".")]
            if matches:
                owner = max(matches, key=len)
                path = name.removeprefix(owner + ".")
                set_property(find_step(owners, owner), path, parameters[name], self.steps)
            elif has_script:
                left[name] = parameters[name]
            else:
                raise unknown_name("the state has no step or view", name.split(".")[0], owners)
        return left

    def add(self, name: str, step: Any) -> None:
        self.register(name, step)
        if not self.times:
            self.settle_time()
        step.UpdatePipeline(self.time)

    def add_reader(self, request: Request) -> None:
        settings = request.get("reader", {})
        files = data_files(request)

        reader = open_reader(files, settings.get("type"))
        reader.UpdatePipelineInformation()
        set_properties(reader, settings.get("properties", {}), self.steps)

        self.add("data", reader)
        if is_empty(reader):
            raise Failure(f"ParaView found no data in {files[0]}")

    def add_filter(self, given: Request) -> None:
        kind = given["type"]
        name = given.get("name", kind)
        filters = types_in(servermanager.filters)
        sources = types_in(servermanager.sources)

        if kind not in filters + sources:
            raise unknown_name("ParaView has no filter", kind, filters + sources)
        if kind not in filters and "input" in given:
            raise Failure(f"{kind} makes data of its own, and takes no `input`")

        properties = given.get("properties", {})
        inputs = []
        founding = {}
        if kind in filters:
            inputs = [self.step(each) for each in as_list(given.get("input"))]
            prototype = getattr(servermanager.filters, kind)(no_update=True)
            founding = founding_properties(prototype, inputs[0], properties, self.steps)

        step = getattr(simple, kind)(*inputs, registrationName=name, **founding)
        set_properties(step, properties, self.steps)
        self.add(name, step)

    def show_time(self, time: float) -> None:
        self.time = time
        scene = simple.GetAnimationScene()
        scene.UpdateAnimationUsingDataTimeSteps()
        scene.AnimationTime = time
        simple.GetTimeKeeper().Time = time

    def each_time(self) -> Iterator[int]:
        """Shows each time in turn, and then the present one again."""
        present = self.time
        for index, time in enumerate(self.times or [present]):
            self.show_time(time)
            yield index
        self.show_time(present)


def named_views() -> dict[str, Any]:
    views = servermanager.ProxyManager().GetProxiesInGroup("views")
    return {name: view for (name, _), view in views.items()}
