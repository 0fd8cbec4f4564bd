"""Each route's example under Tenon, and the same commands run by hand."""

import json
import os
import re
import shlex
import shutil
import statistics
import subprocess

from timing import discard, duration, measure, print_heading, print_row

REPEATS = 3

# Stands in for the application, to learn the job: its files, arguments and environment.
RECORDER = """#!/bin/bash
call=$(mktemp -d {calls}/$(date +%s%N)-XXXX)
cp -r . "$call/files"
cp -r "$HOME" "$call/home"
printf '%s\\0' "$@" > "$call/arguments"
env -0 > "$call/environment"
exec {program} "$@"
"""


def ask(tenon, folder, *arguments):
    done = subprocess.run([tenon.program, *arguments, "--json"], cwd=folder, capture_output=True)
    return json.loads(done.stdout)


def record_calls(tenon, folder, provider, program):
    calls = folder / "calls"
    calls.mkdir()
    recorder = folder / "recorder"
    script = RECORDER.format(calls=shlex.quote(str(calls)), program=shlex.quote(program))
    recorder.write_text(script)
    recorder.chmod(0o755)

    ask(tenon, folder, "run", "example.yaml", "--application", f"{provider}={recorder}")

    # Asking for the version is no part of a step, and happens outside the run.
    in_a_run = re.compile(rb"(^|\0)PWD=[^\0]*/run\.tmp-")
    return [
        call
        for call in sorted(calls.iterdir())
        if in_a_run.search((call / "environment").read_bytes())
    ]


def seconds_by_hand(call, program, home):
    """With a home that lasts, as a person's does."""
    arguments = (call / "arguments").read_text().split("\0")[:-1]
    env = dict(item.split("=", 1) for item in (call / "environment").read_text().split("\0")[:-1])
    private = os.path.dirname(env["HOME"])
    display = ["xvfb-run", "-a"] if env.pop("DISPLAY", None) else []
    env.pop("XAUTHORITY", None)

    def relocated(text):
        return text.replace(private, str(home)).replace(env["PWD"], str(call / "work"))

    discard(call / "work")
    shutil.copytree(call / "home", home / "home", dirs_exist_ok=True)
    shutil.copytree(call / "files", call / "work", symlinks=True)
    argv = [*display, program, *map(relocated, arguments)]
    return measure(argv, call / "work", {name: relocated(env[name]) for name in env}).seconds


def write_unobserved(folder):
    """The example as the one node of a workflow, where it can have `observe: false`."""
    fields = json.loads((folder / "outputs/latest/authored.json").read_text())
    top = {key: fields.pop(key) for key in ("inputs", "axes") if key in fields}
    node = {"route": fields.pop("version"), "with": fields, "observe": False}
    document = {"version": "tenon.workflow/1", **top, "nodes": {"step": node}}
    (folder / "unobserved.json").write_text(json.dumps(document))


def seconds_under_tenon(tenon, folder, document):
    """Of the case: staging, the application, checks, hashing, the cache and its records."""
    discard(folder / "outputs/cache", *(folder / "outputs").glob("run-*"))
    reply = ask(tenon, folder, "run", document, "-j1")
    traces = (folder / reply["run"]).glob("nodes/*/trace.json")
    return sum(json.loads(trace.read_text())["seconds"] for trace in traces)


def compare_route(tenon, folder, route, provider, program):
    for name in ("home/home", "home/tmp"):
        (folder / name).mkdir(parents=True)
    for name, text in ask(tenon, folder, "describe", route)["example"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    calls = record_calls(tenon, folder, provider, program)
    write_unobserved(folder)

    def seconds_each_way():
        return (
            sum(seconds_by_hand(call, program, folder / "home") for call in calls),
            seconds_under_tenon(tenon, folder, "example.yaml"),
            seconds_under_tenon(tenon, folder, "unobserved.json"),
        )

    # In turns, after one of each to warm up.
    rounds = [seconds_each_way() for _ in range(1 + REPEATS)]
    by_hand, observed, unobserved = map(statistics.median, zip(*rounds[1:]))

    def added(seconds):
        return f"{(seconds - by_hand) * 1000:+.0f} ms ({seconds / by_hand - 1:+.0%})"

    if calls:
        print_row(f"`{route}`", duration(by_hand), added(observed), added(unobserved))
    else:
        print_row(f"`{route}`", "not called directly", duration(observed), duration(unobserved))


def compare(tenon, scratch):
    print_heading("Route", "By hand", "Under Tenon", "With `observe: false`")
    for index, route in enumerate(ask(tenon, scratch, "doctor")["routes"]):
        application = route.get("application")
        if application and application["status"] == "found":
            folder, program = scratch / str(index), application["program"]
            compare_route(tenon, folder, route["route"], route["provider"], program)
        elif application:
            print_row(f"`{route['route']}`", "not installed", "-", "-")
