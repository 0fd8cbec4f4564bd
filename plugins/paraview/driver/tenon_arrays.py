"""The arrays of a pipeline step, as ParaView summarises them without moving the data."""

from __future__ import annotations

from typing import Any, NamedTuple

from paraview import servermanager

from tenon_driver import Failure, unknown_name

# Where several have an array of one name, the first wins.
ASSOCIATIONS = ("POINTS", "CELLS", "ROWS", "FIELD")

MAGNITUDE = -1


class Array(NamedTuple):
    name: str
    association: str
    information: Any

    def component_index(self, component: int | str | None) -> int:
        """By number or by name. Without one: the magnitude, unless the array is scalar."""
        count = self.information.GetNumberOfComponents()
        if component is None:
            return MAGNITUDE if count > 1 else 0

        if isinstance(component, int):
            if component >= count:
                raise Failure(f"the array '{self.name}' has the components 0 to {count - 1}")
            return component

        names = [self.information.GetComponentName(index) for index in range(count)]
        if component not in names:
            raise unknown_name(f"the array '{self.name}' has no component", component, names)
        return names.index(component)

    def range(self, component: int | str | None = None) -> tuple[float, float] | None:
        """Of its finite numbers, if it has any."""
        low, high = self.information.GetComponentFiniteRange(self.component_index(component))
        return (low, high) if low <= high else None


def arrays_of(step: Any) -> list[Array]:
    arrays = []
    for association in ASSOCIATIONS:
        kind = servermanager.GetAssociationFromString(association)
        attributes = step.GetDataInformation().GetAttributeInformation(kind)
        for index in range(attributes.GetNumberOfArrays()):
            information = attributes.GetArrayInformation(index)
            arrays.append(Array(information.GetName(), association, information))
    return arrays


def find_array(step: Any, wanted: str | list[str]) -> Array:
    """`wanted` is a name, or a pair such as ["CELLS", name]."""
    association, name = ["", wanted] if isinstance(wanted, str) else wanted
    candidates = [array for array in arrays_of(step) if association in ("", array.association)]

    for array in candidates:
        if array.name == name:
            return array
    raise unknown_name("the data has no array", name, [array.name for array in candidates])


def is_empty(step: Any) -> bool:
    information = step.GetDataInformation()
    return bool(information.GetNumberOfPoints() + information.GetNumberOfRows() == 0)
