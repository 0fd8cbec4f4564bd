"""Tenon's own costs, which no peer has a counterpart of."""

import hashlib
import os
import re
import shutil
import time

from runners import JOBS, write_sources
from timing import discard, duration, measure, median_seconds, print_heading, print_row

GIGABYTE = 1 << 30


def make_fan(tenon, folder, count):
    write_sources(folder, count)
    tenon.fan(folder, count)


def write_large_file(path, size):
    block = os.urandom(1 << 20)
    with open(path, "wb") as file:
        for _ in range(size // len(block)):
            file.write(block)


def observing(tenon, scratch):
    """One step at a time, so that the whole of the cost shows."""
    write_sources(scratch, 1)
    numpy = ["/usr/bin/python3", "-c", "import numpy; open('out', 'w')"]
    steps = [("cp", ["cp", "in", "out"], 500), ("Python that imports numpy", numpy, 20)]

    print_heading("Step", "Unobserved", "Observed", "Added")
    for title, argv, count in steps:
        times = {False: [], True: []}
        for observe in [False, True] * 5:
            keys = {"observe": observe, "each": ["n"]}
            node = tenon.node(keys, argv=argv, files={"in": "src/0.txt"}, outputs={"out": "out"})
            tenon.write(scratch, {"step": node}, {"n": list(range(count))})
            seconds = median_seconds(
                [*tenon.argv, "-j1"], scratch, lambda: tenon.clean(scratch), repeats=1
            )
            times[observe].append(seconds / count)

        plain, observed = (sorted(times[observe])[2] for observe in (False, True))
        added = f"{duration(observed - plain)} ({observed / plain - 1:.1%})"
        print_row(title, duration(plain), duration(observed), added)


def scale(tenon, scratch):
    print_heading("Fan", "Time", "Per case", "Peak memory")
    for count in (10_000, 100_000):
        folder = scratch / str(count)
        make_fan(tenon, folder, count)
        os.sync()

        sample = measure(tenon.argv, folder)
        memory = f"{sample.peak_megabytes:.0f} MB"
        print_row(f"{count:,}", duration(sample.seconds), duration(sample.seconds / count), memory)


def planning(tenon, scratch):
    node = tenon.node(
        argv=["echo", "${{ axes.x }}", "${{ axes.y }}"], stdout="out", outputs={"out": "out"}
    )
    tenon.write(scratch, {"step": node}, {"x": list(range(1000)), "y": list(range(100))})

    argv = [tenon.program, "plan", "flow.json"]
    memory = f"{measure(argv, scratch).peak_megabytes:.0f} MB"
    print_heading("Plan", "Time", "Peak memory")
    print_row("100,000 cases", duration(median_seconds(argv, scratch)), memory)


def sha256_speed():
    """Bytes a second on one core, from memory."""
    data = bytes(256 << 20)
    start = time.perf_counter()
    hashlib.sha256(data)
    return len(data) / (time.perf_counter() - start)


def verifying(tenon, scratch):
    verify = [tenon.program, "verify", "outputs/latest"]
    print_heading("Verify", "Tenon", "Compared with")

    make_fan(tenon, scratch / "many", 10_000)
    measure(tenon.argv, scratch / "many")
    sha256sum = median_seconds(
        ["sha256sum", "--quiet", "-c", "SHA256SUMS"], scratch / "many/outputs/latest"
    )
    seconds = median_seconds(verify, scratch / "many")
    print_row("10,000 cases", duration(seconds), f"`sha256sum -c`: {duration(sha256sum)}")

    count = 4 * JOBS
    node = tenon.node({"each": ["n"]}, shell="head -c 256M /dev/zero > out", outputs={"o": "out"})
    tenon.write(scratch, {"make": node}, {"n": list(range(count))})
    measure([*tenon.argv, "--cache", "off"], scratch)

    speed = count * (256 << 20) / median_seconds(verify, scratch)
    best = JOBS * max(sha256_speed() for _ in range(3))
    print_row(
        f"{count} files of 256 MiB",
        f"{speed / 1e9:.2f} GB/s",
        f"SHA-256 on {JOBS} cores: {best / 1e9:.2f} GB/s ({speed / best:.0%})",
    )


def passes_over(size, tenon, folder):
    """How many times a run reads that many bytes, to hash them, and how many it copies them."""
    trace = ["strace", "-ff", "-s0", "-o", "calls", "-e", "read,copy_file_range"]
    measure([*trace, *tenon.argv], folder)

    totals = {"read": 0, "copy_file_range": 0}
    for log in folder.glob("calls.*"):
        for call, count in re.findall(r"^(\w+)\(.* = (\d+)$", log.read_text(), re.MULTILINE):
            totals[call] += int(count)
        discard(log)
    return [f"{total / size:.0f}" for total in totals.values()]


def large_file(tenon, scratch):
    size = 2 * GIGABYTE
    write_large_file(scratch / "large.bin", size)

    def step(script, source):
        return tenon.node(shell=script, files={"in": source}, outputs={"out": "out"})

    readers = {f"s{n}": step(f"head -c{n} in > out", "large.bin") for n in (1, 2, 3)}
    relay = {"a": step("mv in out", "large.bin")}
    relay["b"] = step("mv in out # b", "${{ nodes.a.outputs.out }}")
    relay["c"] = step("mv in out # c", "${{ nodes.b.outputs.out }}")

    print_heading("2 GiB file", "Cold", "Nothing changed", "Times hashed", "Times copied")
    for title, nodes in (("Given to three steps", readers), ("Handed on by three steps", relay)):
        tenon.write(scratch, nodes)
        cold = median_seconds(tenon.argv, scratch, lambda: tenon.clean(scratch), repeats=1)
        again = median_seconds(tenon.argv, scratch, repeats=1)

        tenon.clean(scratch)
        print_row(title, duration(cold), duration(again), *passes_over(size, tenon, scratch))


def commands(tenon, scratch):
    calls = [
        ["plan", "flow.json"],
        ["show", "outputs/latest"],
        ["show", "outputs/latest", "join"],
        ["why", "outputs/latest", "join"],
        ["why", "outputs/latest", "copy"],
        ["logs", "outputs/latest", "join"],
        ["runs"],
        ["store", "inspect", "outputs"],
        ["cache", "stats"],
        ["cache", "verify"],
        ["cache", "prune", "--dry-run", "--max-size", "1"],
    ]
    folders = [scratch / "10", scratch / "10000"]
    for folder in folders:
        make_fan(tenon, folder, int(folder.name))
        measure(tenon.argv, folder)

    def seconds_in(folder, call):
        return median_seconds([tenon.program, *call], folder, repeats=5, budget=5)

    print_heading("Command", "10 cases", "10,000 cases")
    for call in calls:
        print_row(f"`{' '.join(call)}`", *[duration(seconds_in(each, call)) for each in folders])

    removals = [measure([tenon.program, "remove", "outputs/latest"], each) for each in folders]
    print_row("`remove outputs/latest`", *[duration(sample.seconds) for sample in removals])


def start_up(tenon, scratch):
    """Copies of the installed plugins make up the number."""
    installed = sorted((tenon.program.parent.parent / "lib/tenon/plugins").glob("*.so"))
    for index in range(25 - len(installed)):
        (scratch / str(index)).mkdir()
        shutil.copy(installed[index % len(installed)], scratch / str(index))
    places = [word for place in scratch.iterdir() for word in ("--plugin-path", place)]

    print_heading("Start-up with 25 plugins", "Time")
    for call in (["routes"], ["describe", "tenon.command/1"], ["schema", "tenon.command/1"]):
        seconds = median_seconds([tenon.program, *call, *places], scratch, repeats=31)
        print_row(f"`{' '.join(call)}`", duration(seconds))


def footprint(tenon, scratch):
    count = 1000

    def usage(name):
        statuses = [path.lstat() for path in (scratch / "outputs").glob(f"{name}/**/*")]
        return {status.st_ino: status for status in statuses}

    def print_usage(title, statuses):
        size = sum(status.st_size for status in statuses if not status.st_mode & 0o40000)
        blocks = sum(status.st_blocks * 512 for status in statuses)
        cells = [f"{len(statuses) / count:.1f}", f"{size / count:,.0f}", f"{blocks / count:,.0f}"]
        print_row(title, *cells)

    write_sources(scratch, count)
    tenon.write(scratch, {"copy": tenon.copy("${{ axes.file }}")}, {"file": {"glob": "src/*"}})
    measure(tenon.argv, scratch)
    run, cache = usage("run-*"), usage("cache")

    with open(scratch / "flow.json", "a") as document:
        document.write("\n")
    measure(tenon.argv, scratch)
    added = [status for inode, status in usage("run-*").items() if inode not in run | cache]

    print_heading("Per case", "Inodes", "Bytes in files", "Bytes on disk")
    print_usage("Executed, in the run", run.values())
    print_usage("Executed, in the cache", cache.values())
    print_usage("Cached, in the run", added)


SECTIONS = {
    "observing": observing,
    "planning": planning,
    "verifying": verifying,
    "commands": commands,
    "start-up": start_up,
    "footprint": footprint,
    "large-file": large_file,
    "scale": scale,
}
