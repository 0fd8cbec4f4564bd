"""Sizes and mass properties, in millimetres and kilograms."""

from __future__ import annotations

from typing import Any, Optional, Sequence, Tuple

import FreeCAD
import Part

CUBIC_METRES_PER_CUBIC_MM = 1e-9

# A shape and its density in kg/m^3, if known.
Piece = Tuple[Any, Optional[float]]


def volume_of(shape: Any) -> float:
    """Of its solids only: FreeCAD gives an open shell a volume too."""
    return float(sum(solid.Volume for solid in shape.Solids))


def mass_of(shape: Any, density: float) -> float:
    return volume_of(shape) * density * CUBIC_METRES_PER_CUBIC_MM


def centre_of(weighted: list[tuple[Any, float]]) -> Any:
    moment = FreeCAD.Vector()
    for part, weight in weighted:
        moment += part.CenterOfMass * weight
    return moment * (1 / sum(weight for _, weight in weighted))


def inertia_of(masses: list[tuple[Any, float]], centre: Any) -> list[list[float]]:
    """The tensor about `centre`, by the parallel axis theorem."""
    tensor = [[0.0] * 3 for _ in range(3)]
    for solid, mass in masses:
        own = solid.MatrixOfInertia.A
        density = mass / solid.Volume
        arm = solid.CenterOfMass - centre

        for row in range(3):
            tensor[row][row] += mass * arm.dot(arm)
            for column in range(3):
                tensor[row][column] += density * own[4 * row + column]
                tensor[row][column] -= mass * arm[row] * arm[column]
    return tensor


def mass_properties(pieces: Sequence[Piece], whole: Any) -> dict[str, Any]:
    if not whole.Solids:
        return {"centre_of_mass": list(centre_of([(face, face.Area) for face in whole.Faces]))}

    weighed = [(shape, density) for shape, density in pieces if density is not None]
    if len(weighed) < len(pieces):
        centre = centre_of([(solid, solid.Volume) for solid in whole.Solids])
        return {"centre_of_mass": list(centre)}

    masses = [
        (solid, mass_of(solid, density)) for shape, density in weighed for solid in shape.Solids
    ]
    centre = centre_of(masses)
    return {
        "mass": sum(mass for _, mass in masses),
        "centre_of_mass": list(centre),
        "inertia": inertia_of(masses, centre),
    }


def measure(pieces: Sequence[Piece]) -> dict[str, Any]:
    whole = Part.makeCompound([shape for shape, _ in pieces])

    # The plain BoundBox is too large around curved faces.
    box = whole.optimalBoundingBox(False)
    return {
        "volume": volume_of(whole),
        "area": whole.Area,
        "size": [box.XLength, box.YLength, box.ZLength],
        "bounds": {"min": [box.XMin, box.YMin, box.ZMin], "max": [box.XMax, box.YMax, box.ZMax]},
        "solids": len(whole.Solids),
        "faces": len(whole.Faces),
        **mass_properties(pieces, whole),
    }
