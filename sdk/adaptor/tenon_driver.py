"""Reads a driver's request and writes its report; driver.hpp describes both files.

A driver is a module with `def main(request: Request, report: Report) -> None`. It fails the step
by raising: a `Failure` is shown as it is, and any other exception with its type.
"""

from __future__ import annotations

import difflib
import importlib
import json
import math
import os
import sys
import traceback
from typing import Any, Dict, Iterable, Mapping

Request = Dict[str, Any]

# Taken at the start, since a user's script may change directory.
STEP_DIRECTORY = os.getcwd()


class Failure(Exception):
    """Why the step failed, as the user is to read it."""


class Report:
    """`values` become the node's values. `details` are for the adaptor's own checks."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.details: dict[str, Any] = {}

    def add_own_values(self, values: Mapping[str, Any]) -> None:
        """Adds those that the user has named. Call it after setting the route's."""
        for name, value in values.items():
            if name in self.values:
                raise Failure(f"the route has a value '{name}' already; choose another name")
            self.values[name] = value


def unknown_name(what: str, name: str, known: Iterable[str]) -> Failure:
    """For example "the model has no parameter 'x'; did you mean 'y'?", from `what` up to 'x'."""
    most_listed = 20
    choices = sorted(set(known))
    message = f"{what} '{name}'"

    by_lower_case = {choice.lower(): choice for choice in choices}
    near = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.75)
    if near:
        return Failure(f"{message}; did you mean '{by_lower_case[near[0]]}'?")
    if not choices:
        return Failure(message)

    rest = ", ..." if len(choices) > most_listed else ""
    return Failure(f"{message}; expected one of {', '.join(choices[:most_listed])}{rest}")


def plain(value: Any, name: str) -> Any:
    """The value in JSON's types. NumPy's arrays and scalars are accepted."""
    if hasattr(value, "tolist"):
        value = value.tolist()

    if isinstance(value, float) and not math.isfinite(value):
        raise Failure(f"the value '{name}' is {value}, not a finite number")
    if value is None or isinstance(value, (bool, int, float, str)):
        return value
    if isinstance(value, Mapping):
        return plain_members(value, f"{name}.")
    if isinstance(value, (list, tuple)):
        return [plain(item, name) for item in value]

    raise Failure(
        f"the value '{name}' is of type {type(value).__name__}, "
        "not a number, text, true or false, a list or a map"
    )


def plain_members(members: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    return {str(key): plain(item, f"{prefix}{key}") for key, item in members.items()}


def describe(error: BaseException) -> str:
    """The exception in its own words, without the path of the step's directory."""
    text = str(error).strip()
    if not isinstance(error, Failure):
        text = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return text.replace(STEP_DIRECTORY + os.sep, "")


def write_report(content: dict[str, Any]) -> None:
    path = os.path.join(STEP_DIRECTORY, "tenon-report.json")
    with open(path, "w", encoding="utf-8", errors="replace") as file:
        json.dump(content, file, ensure_ascii=False, indent=1)
        file.write("\n")


def run(module: str) -> None:
    """Runs a driver. Importing it is part of that, since the application's modules may fail."""
    report = Report()
    try:
        with open("tenon-request.json", encoding="utf-8") as file:
            request = json.load(file)

        importlib.import_module(module).main(request, report)

        values = plain_members(report.values)
        write_report({"values": values, "details": plain_members(report.details), "complete": True})
    except Exception as error:
        if not isinstance(error, Failure):
            traceback.print_exc()
        write_report({"error": describe(error)})
        sys.exit(1)
