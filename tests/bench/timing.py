"""Runs commands, times them, and prints tables."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass


@dataclass
class Sample:
    seconds: float
    peak_megabytes: float


def measure(argv, folder, env=None):
    """Runs a command to its end. The peak is that of its largest process."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            [str(word) for word in argv], cwd=folder, env=env, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start

        if status != 0:
            log.seek(0)
            sys.exit(f"{argv} failed in {folder}:\n{log.read()[-2000:].decode(errors='replace')}")
    return Sample(seconds, usage.ru_maxrss / 1024)


def median_seconds(argv, folder, before=None, repeats=7, budget=20.0):
    """The median of several runs, or of as many as fit the budget of seconds."""
    times = []
    while len(times) < repeats and sum(times) < budget:
        if before:
            before()
        # What the preparation wrote must not be charged to a command that syncs.
        os.sync()
        times.append(measure(argv, folder).seconds)
    return statistics.median(times)


def discard(*paths):
    """Moves them out of the way. Deleting would leave the disk busy during the next measurement."""
    for path in paths:
        if path.exists():
            path.rename(tempfile.mktemp(prefix="discarded-"))


def duration(seconds):
    if seconds is None:
        return "-"
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)
