"""Runs the calculation that the request names, or the user's script."""

from __future__ import annotations

import re
from typing import Any

import cantera
from tenon_driver import Failure, Report, Request, unknown_name
from tenon_gas import load_gas, require_species
from tenon_problems import run_flame, run_reactor, write_table
from tenon_script import run_script


def report_state(gas: Any, request: Request, report: Report) -> None:
    report.values.update(temperature=gas.T, pressure=gas.P, density=gas.density)
    for name in request["species"]:
        report.values[f"X_{name}"] = gas.X[gas.species_index(name)]
    for name in request["properties"]:
        report.values[name] = getattr(gas, name)

    columns = {"species": gas.species_names, "mole_fraction": gas.X, "mass_fraction": gas.Y}
    write_table("composition", columns, report)


def calculate(request: Request, report: Report) -> None:
    gas = load_gas(request)
    require_species(gas, request["species"])

    kind = type(gas)
    known = [name for name in dir(kind) if name[0] != "_" and not callable(getattr(kind, name))]
    for name in request["properties"]:
        if name not in known:
            raise unknown_name("Cantera has no property", name, known)

    shown = request["species"] or gas.species_names
    if "equilibrium" in request:
        gas.equilibrate(request["equilibrium"]["hold"])
    elif "reactor" in request:
        run_reactor(gas, request["reactor"], shown, report)
    elif "flame" in request:
        run_flame(gas, request["flame"], shown, report)
    report_state(gas, request, report)


def run_user_script(request: Request, report: Report) -> None:
    has_gas = "mechanism" in request or "bundled_mechanism" in request
    predefined = {"gas": load_gas(request)} if has_gas else {}
    run_script(request["script"], request["parameters"], report.values, **predefined)


def main(request: Request, report: Report) -> None:
    try:
        if "script" in request:
            run_user_script(request, report)
        else:
            calculate(request, report)
    except (cantera.CanteraError, Failure) as error:
        without_banners = re.sub(r"\s*\*{20,}\s*", " ", str(error))
        raise Failure(without_banners) from error
