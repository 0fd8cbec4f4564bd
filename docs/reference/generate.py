"""Writes the pages of this folder from what `tenon describe --json` says of each route."""

import argparse
import difflib
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent
NOTICE = "<!-- Generated from the plugins' schemas and declarations by `./dev docs`. -->"
LANGUAGES = {".yaml": "yaml", ".py": "python", ".R": "r", ".m": "matlab", ".xml": "xml"}

# A longer file of an example is only linked.
LONGEST_SHOWN = 30

INDEX_INTRODUCTION = """\
Each page lists a route's fields, outputs and values, and shows its example. `tenon describe ROUTE`
prints the same. In a field's name, `a.b` is the key `b` of the map `a`, `a[]` is each entry of the
list `a`, and `a.<name>` is each entry of a map whose keys you choose. A nested field is required
only where its map is given. The types `file` and `files` take
[sources and other nodes' outputs](../documents.md#files), and `code` takes no `${{ }}`."""

Route = dict[str, Any]


def ask(tenon: str, *arguments: str) -> Any:
    """The reply of a program that sees only the plugins built with it."""
    reply = subprocess.run(
        [tenon, *arguments, "--json"],
        env={"PATH": os.defpath},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    if reply.returncode != 0:
        sys.exit(f"tenon {' '.join(arguments)} failed: {reply.stdout}")
    return json.loads(reply.stdout)


def short_name(route: Route) -> str:
    """`freecad.assembly` for tenon.freecad.assembly/1."""
    return str(route["route"]).removeprefix("tenon.").partition("/")[0]


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def prose(text: str) -> str:
    """Keeps Markdown from reading `<name>` as a tag or `*` as emphasis, outside code."""
    pieces = text.split("`")
    pieces[::2] = [re.sub(r"([<*$\\])", r"\\\1", piece) for piece in pieces[::2]]
    return "`".join(pieces)


def sentence(text: str) -> str:
    return prose(text if text.endswith(".") or not text else f"{text}.")


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = []
    for cells in [header, ["---"] * len(header), *rows]:
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines)


def type_cell(field: dict[str, Any]) -> str:
    words: str = field["type"]
    if field["entries"] and field["entries"] != "anything":
        words += f" (each: {field['entries']})"
    if field["range"]:
        words += f" ({field['range']})"
    return prose(words)


def default_cell(field: dict[str, Any]) -> str:
    if field["required"]:
        return "required"
    if "default" not in field or field["default"] in ({}, []):
        return ""

    default = field["default"]
    return code(default if isinstance(default, str) else json.dumps(default))


def field_section(route: Route) -> list[str]:
    rows = [
        [code(field["name"]), type_cell(field), default_cell(field), prose(field["description"])]
        for field in route["fields"]
    ]
    return ["## Fields", table(["Field", "Type", "Default", "Meaning"], rows)]


def result_section(noun: str, descriptions: dict[str, str]) -> list[str]:
    if not descriptions:
        return []
    rows = [[code(name), sentence(description)] for name, description in descriptions.items()]
    return [f"## {noun}s", table([noun, "Meaning"], rows)]


def example_section(route: Route) -> list[str]:
    folder = f"examples/routes/{short_name(route)}"
    blocks = ["## Example", f"```sh\ntenon run {folder}/example.yaml\n```"]

    for name in sorted(route["example"], key=lambda name: (name != "example.yaml", name)):
        lines = route["example"][name].splitlines()
        link = f"[`{name}`](../../{folder}/{name})"
        if name != "example.yaml" and len(lines) > LONGEST_SHOWN:
            blocks.append(f"{link} has {len(lines)} lines.")
        else:
            language = LANGUAGES.get(Path(name).suffix, "text")
            blocks += [f"{link}:", "\n".join([f"```{language}", *lines, "```"])]
    return blocks


def introduction(route: Route) -> str:
    application = route.get("application")
    needs = "It needs no application."
    if application:
        needs = f"It runs `{application['name']}`. Package: {prose(application['package'])}."

    guide = short_name(route).partition(".")[0]
    return (
        f"{sentence(route['summary'])} {needs}\n"
        f"The [guide](../routes/{guide}.md) has its behaviour, failures and limits, and the\n"
        "[index](README.md) explains the notation."
    )


def page(title: str, blocks: list[str]) -> str:
    return "\n\n".join([f"# {title}", NOTICE, *blocks]) + "\n"


def route_page(route: Route) -> str:
    return page(
        code(route["route"]),
        [
            introduction(route),
            *field_section(route),
            *result_section("Output", route["outputs"]),
            *result_section("Value", route["values"]),
            *example_section(route),
        ],
    )


def index_page(routes: list[Route]) -> str:
    rows = []
    for route in routes:
        link = f"[`{route['route']}`]({short_name(route)}.md)"
        application = route.get("application", {"name": "", "package": ""})
        package = prose(application["package"])
        program = code(application["name"]) or "none"
        rows.append([link, program, package, sentence(route["summary"])])

    header = ["Route", "Application", "Package", "Summary"]
    return page("Route reference", [INDEX_INTRODUCTION, table(header, rows)])


def wanted_pages(tenon: str) -> dict[str, str]:
    registry = ask(tenon, "routes")
    if registry["faults"]:
        sys.exit(f"a plugin cannot be used: {registry['faults'][0]['message']}")

    routes = [ask(tenon, "describe", entry["route"]) for entry in registry["routes"]]
    routes.sort(key=short_name)

    pages = {f"{short_name(route)}.md": route_page(route) for route in routes}
    return {"README.md": index_page(routes), **pages}


def differences(present: dict[str, str], wanted: dict[str, str]) -> list[str]:
    lines: list[str] = []
    for name in sorted(present.keys() | wanted.keys()):
        before = present.get(name, "").splitlines()
        after = wanted.get(name, "").splitlines()
        lines += difflib.unified_diff(before, after, name, name, n=0, lineterm="")
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenon", help="the program, built with all its plugins")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    arguments = parser.parse_args()

    wanted = wanted_pages(os.path.abspath(arguments.tenon))
    present = {path.name: path.read_text("utf-8") for path in FOLDER.glob("*.md")}

    if arguments.check:
        if lines := differences(present, wanted):
            sys.exit("\n".join([*lines, "docs/reference is out of date: run ./dev docs"]))
        return

    for name in present.keys() - wanted.keys():
        (FOLDER / name).unlink()
    for name, text in wanted.items():
        (FOLDER / name).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
