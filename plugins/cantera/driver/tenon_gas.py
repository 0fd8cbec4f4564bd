"""Loads the mechanism and mixes the gas."""

from __future__ import annotations

import io
import logging
import os
from typing import Any, Iterable

import cantera
from tenon_driver import Failure, Request, unknown_name

AIR = {"O2": 1, "N2": 3.76}


def converted_from_chemkin(request: Request) -> str:
    # It is slow to import.
    from cantera import ck2yaml

    # The converter logs each mistake, and raises only that there were some.
    log = io.StringIO()
    handler = logging.StreamHandler(log)
    handler.setLevel(logging.WARNING)
    ck2yaml.logger.addHandler(handler)

    converted = "tenon-driver/mechanism.yaml"
    try:
        ck2yaml.convert(
            request["mechanism"],
            request.get("thermo_data"),
            request.get("transport_data"),
            out_name=converted,
        )
    except Exception as error:
        cause = log.getvalue().strip()[:2000] or error
        raise Failure(f"{request['mechanism']} cannot be read as Chemkin input: {cause}") from error
    return converted


def mechanism_path(request: Request) -> str:
    if "bundled_mechanism" in request:
        name = str(request["bundled_mechanism"])
        if name not in cantera.list_data_files():
            raise unknown_name("Cantera comes with no mechanism", name, cantera.list_data_files())
        return name

    name = str(request["mechanism"])
    is_yaml = name.endswith((".yaml", ".yml"))
    return os.path.abspath(name if is_yaml else converted_from_chemkin(request))


def require_species(gas: Any, names: Iterable[str]) -> None:
    for name in names:
        try:
            gas.species_index(name)
        except (cantera.CanteraError, ValueError):
            raise unknown_name("the mechanism has no species", name, gas.species_names) from None


def reaction_sides(equation: str) -> list[list[str]]:
    """Equal for two spellings of an equation: Cantera puts the terms in an order of its own."""
    sides = " ".join(equation.replace("<=>", "=").replace("=>", "=").split()).split(" = ")
    return [sorted(side.replace("(+", "+ (").split(" + ")) for side in sides]


def set_multipliers(gas: Any, multipliers: dict[str, float]) -> None:
    for equation, factor in multipliers.items():
        equations = gas.reaction_equations()
        wanted = reaction_sides(equation)
        indices = [index for index, one in enumerate(equations) if reaction_sides(one) == wanted]

        if not indices:
            raise unknown_name("the mechanism has no reaction", equation, equations)
        for index in indices:
            gas.set_multiplier(factor, index)


def checked_amounts(gas: Any, what: str, amounts: dict[str, float]) -> dict[str, float]:
    require_species(gas, amounts)
    if not any(amounts.values()):
        raise Failure(f"every amount of the {what} is zero")
    return amounts


def mix(gas: Any, mixture: dict[str, Any]) -> None:
    if "fuel" in mixture:
        fuel = checked_amounts(gas, "fuel", mixture["fuel"])
        oxidizer = checked_amounts(gas, "oxidizer", mixture.get("oxidizer", AIR))
        if not gas.stoich_air_fuel_ratio(fuel, oxidizer, basis=mixture["basis"]) > 0:
            raise Failure("the fuel takes up no oxygen, so there is no equivalence ratio")

        ratio = mixture.get("equivalence_ratio", 1)
        gas.set_equivalence_ratio(ratio, fuel, oxidizer, basis=mixture["basis"])
    elif mixture["basis"] == "mass":
        gas.Y = checked_amounts(gas, "composition", mixture["composition"])
    else:
        gas.X = checked_amounts(gas, "composition", mixture["composition"])

    gas.TP = mixture["temperature"], mixture["pressure"]


def load_gas(request: Request) -> Any:
    gas = cantera.Solution(mechanism_path(request), request.get("phase", ""))
    set_multipliers(gas, request["multipliers"])
    if "mixture" in request:
        mix(gas, request["mixture"])
    return gas
