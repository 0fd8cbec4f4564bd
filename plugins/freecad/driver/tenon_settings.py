"""The places in a FreeCAD document that a parameter sets and that `values` reads."""

from __future__ import annotations

import math
import re
from typing import Any, Iterator, Protocol

import FreeCAD

from tenon_driver import Failure, unknown_name

CELL_ADDRESS = re.compile(r"[A-Z]{1,2}[1-9][0-9]*")
NUMBER_AND_UNIT = re.compile(
    r"\s*(?P<number>[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)\s*"
    r"(?P<unit>([^\W\d]|[°\"'])[\w°/*^]*)?\s*"
)

Quantity = FreeCAD.Units.Quantity


class UnknownSetting(Failure):
    """The model has nothing of that name."""


class Setting(Protocol):
    owner: Any

    def read(self) -> Any:
        """The value as FreeCAD holds it."""

    def write(self, value: Any) -> Any:
        """Returns what `read` must give from now on."""


def words_of(error: BaseException) -> str:
    """Some of FreeCAD's exceptions carry a dictionary that holds the message."""
    if error.args and isinstance(error.args[0], dict):
        return str(error.args[0].get("sErrMsg", error))
    return str(error)


def as_data(value: Any) -> Any:
    """A quantity becomes a number in FreeCAD's own units: mm, kg, s and degrees."""
    if isinstance(value, Quantity):
        return value.Value
    if isinstance(value, (FreeCAD.Vector, list, tuple)):
        return [as_data(item) for item in value]
    return value


def quantity(value: Any, like: Any) -> Any:
    """A number, or text such as "2 in", as a quantity of the same kind as `like`."""
    if isinstance(value, (int, float)):
        return Quantity(float(value), like.Unit)

    written = NUMBER_AND_UNIT.fullmatch(value) if isinstance(value, str) else None
    if written is None:
        raise ValueError(f"'{value}' is neither a number nor a number with a unit")
    if not written["unit"]:
        return Quantity(float(written["number"]), like.Unit)

    result = Quantity(f"1 {written['unit']}") * float(written["number"])
    if result.Unit != like.Unit:
        raise ValueError(f"'{value}' is not of the kind {like.Unit.Type or 'plain number'}")
    return result


class Cell:
    def __init__(self, sheet: Any, address: str) -> None:
        self.owner = sheet
        self.address = address

    def read(self) -> Any:
        return self.owner.get(self.address)

    def write(self, value: Any) -> Any:
        current = self.read()
        if isinstance(current, str):
            if not isinstance(value, str):
                raise ValueError(f"the cell holds text, and {value} is none")

            # The apostrophe keeps text from becoming a formula.
            self.owner.set(self.address, "'" + value)
            return value

        if not isinstance(current, Quantity):
            number = quantity(value, Quantity(0.0)).Value
            self.owner.set(self.address, repr(number))
            return number

        held = NUMBER_AND_UNIT.fullmatch(self.owner.getContents(self.address).lstrip("="))
        if held and held["unit"] and isinstance(value, (int, float)):
            value = f"{float(value)!r} {held['unit']}"

        wanted = quantity(value, current)
        unit = str(Quantity(1.0, current.Unit)).partition(" ")[2]
        self.owner.set(self.address, f"={wanted.Value!r} {unit}")
        return wanted


class Constraint:
    def __init__(self, sketch: Any, name: str) -> None:
        self.owner = sketch
        self.name = name

    def read(self) -> Any:
        return self.owner.getDatum(self.name)

    def write(self, value: Any) -> Any:
        wanted = quantity(value, self.read())
        self.owner.setDatum(self.name, wanted)
        return wanted


class Property:
    """A property, or a part of one such as Placement.Base.x."""

    def __init__(self, owner: Any, path: list[str]) -> None:
        self.owner = owner
        self.path = path

        # Python alone counts this in radians; FreeCAD's windows and expressions use degrees.
        self.is_in_radians = path[-2:] == ["Rotation", "Angle"]

    def chain(self) -> list[Any]:
        chain = [self.owner]
        for name in self.path:
            chain.append(getattr(chain[-1], name))
        return chain

    def read(self) -> Any:
        value = self.chain()[-1]
        if self.is_in_radians:
            return Quantity(math.degrees(value), FreeCAD.Units.Angle)
        return value

    def write(self, value: Any) -> Any:
        current = self.read()
        if isinstance(current, Quantity):
            value = quantity(value, current)
        elif isinstance(current, FreeCAD.Vector):
            value = FreeCAD.Vector(*value)

        # FreeCAD hands out copies, so each changed part goes back into its whole.
        part = math.radians(value.Value) if self.is_in_radians else value
        for whole, name in reversed(list(zip(self.chain(), self.path))):
            setattr(whole, name, part)
            part = whole

        # An angle is kept within one turn, so 370 reads back as 10.
        return self.read() if self.is_in_radians else value


def is_sheet(item: Any) -> bool:
    return bool(item.isDerivedFrom("Spreadsheet::Sheet"))


def filled_cells(sheet: Any) -> list[str]:
    return [name for name in sheet.PropertiesList if CELL_ADDRESS.fullmatch(name)]


def aliases(sheet: Any) -> dict[str, str]:
    return {sheet.getAlias(cell): cell for cell in filled_cells(sheet) if sheet.getAlias(cell)}


def constraint_names(item: Any) -> list[str]:
    if not item.isDerivedFrom("Sketcher::SketchObject"):
        return []
    return [constraint.Name for constraint in item.Constraints if constraint.Name]


def find_alias(name: str, objects: list[Any]) -> Setting:
    sheets = [item for item in objects if is_sheet(item)]
    holders = [sheet for sheet in sheets if name in aliases(sheet)]
    if not holders:
        known = [alias for sheet in sheets for alias in aliases(sheet)]
        raise UnknownSetting(unknown_name("the model has no spreadsheet alias", name, known))

    rivals = [sheet for sheet in holders if sheet.Document == holders[0].Document]
    if len(rivals) > 1:
        choices = " or ".join(f"{sheet.Name}.{name}" for sheet in rivals)
        raise Failure(f"several spreadsheets have the alias '{name}'; write {choices}")
    return Cell(holders[0], aliases(holders[0])[name])


def find_member(owner: Any, member: str) -> Setting:
    if is_sheet(owner):
        cells = {cell: cell for cell in filled_cells(owner)} | aliases(owner)
        if member not in cells:
            raise unknown_name(f"{owner.Label} has no cell", member, cells)
        return Cell(owner, cells[member])

    constraints = constraint_names(owner)
    constraint = member.removeprefix("Constraints.")
    if constraint in constraints:
        return Constraint(owner, constraint)
    if constraint != member:
        raise unknown_name(f"{owner.Label} has no constraint", constraint, constraints)

    path = member.split(".")
    if path[0] not in owner.PropertiesList:
        known = owner.PropertiesList + constraints
        raise unknown_name(f"{owner.Label} has no property", path[0], known)

    whole = getattr(owner, path[0])
    for name in path[1:]:
        parts = [part for part in dir(whole) if not part.startswith("_")]
        if name not in parts:
            raise unknown_name(f"{owner.Label}.{path[0]} has no part", name, parts)
        whole = getattr(whole, name)
    return Property(owner, path)


def objects_called(name: str, objects: list[Any]) -> Iterator[Any]:
    """By label first, since that is what FreeCAD shows."""
    yield from (item for item in objects if item.Label == name)
    yield from (item for item in objects if item.Name == name)


def find_setting(name: str, objects: list[Any]) -> Setting:
    """An alias, or an object and one of its members. A label may itself hold a dot."""
    if "." not in name:
        return find_alias(name, objects)

    for dot in re.finditer(r"\.", name):
        for owner in objects_called(name[: dot.start()], objects):
            return find_member(owner, name[dot.end():])

    labels = [item.Label for item in objects]
    raise UnknownSetting(unknown_name("the model has no object", name.partition(".")[0], labels))


def is_same(found: Any, wanted: Any) -> bool:
    if isinstance(found, list) and isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(is_same, found, wanted))
    if isinstance(found, (int, float)) and isinstance(wanted, (int, float)):
        return math.isclose(found, wanted, rel_tol=1e-9, abs_tol=1e-12)
    return bool(found == wanted)


class Change:
    """A parameter that has been written into the model."""

    def __init__(self, name: str, setting: Setting, value: Any) -> None:
        self.name = name
        self.setting = setting
        try:
            self.wanted = as_data(setting.write(value))
        except Exception as error:
            raise Failure(f"the parameter '{name}' cannot be set: {words_of(error)}") from error

    def require_effect(self) -> None:
        """FreeCAD says nothing when it overrules a value, or cannot follow it up."""
        found = as_data(self.setting.read())
        if not is_same(found, self.wanted):
            raise Failure(
                f"the parameter '{self.name}' was set to {self.wanted!r}, but FreeCAD made it "
                f"{found!r}: it is out of range, or an expression or an attachment drives it"
            )

        owner = self.setting.owner
        for item in [owner, *owner.InListRecursive]:
            has_lost_code = "Proxy" in item.PropertiesList and item.Proxy is None
            if has_lost_code and "Shape" in item.PropertiesList:
                raise Failure(
                    f"{item.Label} cannot follow the parameter '{self.name}': "
                    "the workbench that made it is not installed"
                )
