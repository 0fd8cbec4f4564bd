"""Tenon beside the other runners."""

import time

from runners import write_sources
from timing import duration, median_seconds, print_heading, print_row

WORKLOADS = [
    ("One step", "chain", 1),
    ("Chain 200", "chain", 200),
    ("Fan 1,000", "fan", 1000),
    ("Fan 10,000", "fan", 10000),
]


def time_workload(runner, folder, shape, count):
    """Seconds when cold, with nothing changed, and with one source changed."""
    write_sources(folder, count if shape == "fan" else 1)
    getattr(runner, shape)(folder, count)

    def change_one_source():
        (folder / "src" / "0.txt").write_text(f"changed {time.time_ns()}\n")

    times = {
        "cold": median_seconds(runner.argv, folder, lambda: runner.clean(folder)),
        "nothing changed": median_seconds(runner.argv, folder),
    }
    if shape == "fan":
        times["one source changed"] = median_seconds(runner.argv, folder, change_one_source, 3)

    return times


def compare(tenon, others, scratch):
    names = [other.name for other in others]
    print_heading("Workload", "Tenon", *[f"{name} (Tenon / it)" for name in names])

    for title, shape, count in WORKLOADS:
        folder = scratch / f"{shape}{count}"
        own = time_workload(tenon, folder / tenon.name, shape, count)
        theirs = [
            time_workload(other, folder / other.name, shape, count)
            if count <= other.largest
            else {}
            for other in others
        ]

        for state, seconds in own.items():
            cells = [
                f"{duration(times[state])} ({seconds / times[state]:.3g})" if times else "-"
                for times in theirs
            ]
            print_row(f"{title}, {state}", duration(seconds), *cells)
