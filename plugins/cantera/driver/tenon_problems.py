"""The reactor and the flame. Each leaves the gas in its final state."""

from __future__ import annotations

import csv
from typing import Any

import cantera
import numpy
from tenon_driver import Failure, Report
from tenon_gas import require_species

MOST_STEPS = 200_000

# How many times its tolerance the integrator may wander about a level that it has reached.
NOISE_IN_TOLERANCES = 100

# The solver also converges on a mixture that flows through unburnt.
LEAST_FLAME_RISE = 50

# And on one that ignites by itself, at any speed. The model holds only for slow flow.
MOST_FLAME_MACH = 0.3


def write_table(output: str, columns: dict[str, Any], report: Report) -> None:
    rows = list(zip(*(numpy.asarray(column).tolist() for column in columns.values())))
    with open(f"{output}.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([list(columns), *rows])
    report.details[output] = len(rows) + 1


def state_columns(states: Any, species: list[str]) -> dict[str, Any]:
    fractions = states.X
    return {
        "temperature": states.T,
        "pressure": states.P,
        "density": states.density,
        "heat_release_rate": states.heat_release_rate,
        **{f"X_{name}": fractions[:, states.species_index(name)] for name in species},
    }


def start_network(gas: Any, settings: dict[str, Any], time: float) -> Any:
    kind = cantera.ConstPressureReactor if settings["hold"] == "pressure" else cantera.Reactor
    if gas.thermo_model == "ideal-gas":
        kind = getattr(cantera, f"IdealGas{kind.__name__}")

    reactor = kind(gas, energy="off" if settings["isothermal"] else "on", clone=False)
    network = cantera.ReactorNet([reactor])
    network.rtol = settings["relative_tolerance"]
    network.atol = settings["absolute_tolerance"]
    network.initial_time = time
    return network


def integrate(gas: Any, settings: dict[str, Any]) -> Any:
    """The state after each of the integrator's own steps, which crowd where things happen."""
    duration = settings["duration"]
    states = cantera.SolutionArray(gas, extra=["t"])
    time, state = 0.0, gas.state

    network = start_network(gas, settings, time)
    for _ in range(MOST_STEPS):
        states.append(state, t=time)
        if network.step() >= duration:
            break
        time, state = network.time, gas.state
    else:
        raise Failure(f"the reactor reached only {time:g} s in {MOST_STEPS} steps")

    # The last step went too far.
    gas.state = state
    start_network(gas, settings, time).advance(duration)
    states.append(gas.state, t=duration)
    return states


def ignition_delay(states: Any, settings: dict[str, Any]) -> float | None:
    """None also if the sign of ignition has no peak: it only falls, grows or levels off."""
    times, temperatures = states.t, states.T
    by_species = "ignition_species" in settings

    has_warmed = temperatures.max() - temperatures[0] >= settings["ignition_rise"]
    if not has_warmed and not (by_species and settings["isothermal"]):
        return None

    if by_species:
        sign = states.X[:, states.species_index(settings["ignition_species"])]
    else:
        sign = numpy.diff(temperatures) / numpy.diff(times)
        times = (times[1:] + times[:-1]) / 2

    peak = sign.argmax()
    tolerance = settings["relative_tolerance"] * sign[peak] + settings["absolute_tolerance"]
    stands_out = sign[peak] - max(sign[0], sign[-1]) > NOISE_IN_TOLERANCES * tolerance
    return float(times[peak]) if stands_out else None


def run_reactor(gas: Any, settings: dict[str, Any], species: list[str], report: Report) -> None:
    if "ignition_species" in settings:
        require_species(gas, [settings["ignition_species"]])

    states = integrate(gas, settings)
    final = gas.state

    delay = ignition_delay(states, settings)
    report.values.update(
        ignited=delay is not None, ignition_delay=delay, max_temperature=states.T.max()
    )
    write_table("history", {"time": states.t, **state_columns(states, species)}, report)
    gas.state = final


def require_flammable(gas: Any) -> None:
    unburnt, temperature = gas.state, gas.T
    gas.equilibrate("HP")
    if gas.T - temperature < LEAST_FLAME_RISE:
        raise Failure(f"the mixture cannot burn: at equilibrium it has only {gas.T:.0f} K")
    gas.state = unburnt


def run_flame(gas: Any, settings: dict[str, Any], species: list[str], report: Report) -> None:
    require_flammable(gas)
    most_speed = MOST_FLAME_MACH * gas.sound_speed

    flame = cantera.FreeFlame(gas, width=settings["width"])
    flame.set_refine_criteria(settings["ratio"], settings["slope"], settings["curve"])
    flame.transport_model = settings["transport"]
    flame.soret_enabled = settings["soret"]
    flame.solve(loglevel=0, auto=True)

    rise, speed = flame.T.max() - flame.T[0], flame.velocity[0]
    if rise < LEAST_FLAME_RISE or speed <= 0:
        raise Failure(f"no flame was found: the gas warms by {rise:.3g} K, at {speed:.3g} m/s")
    if speed > most_speed:
        raise Failure(f"no flame was found: the mixture ignites by itself, at {speed:.3g} m/s")

    report.values.update(
        flame_speed=speed,
        flame_thickness=rise / numpy.gradient(flame.T, flame.grid).max(),
        max_temperature=flame.T.max(),
        points=len(flame.grid),
    )
    columns = {"position": flame.grid, "velocity": flame.velocity}
    write_table("profile", columns | state_columns(flame.to_array(), species), report)
    flame.set_gas_state(len(flame.grid) - 1)
