"""Loads a board with the step's text variables and rules in place of the project's."""

import json
from pathlib import Path
from typing import Any

import pcbnew
from tenon_driver import Failure, Request, unknown_name

TITLE_BLOCK_SETTERS = {
    "TITLE": "SetTitle",
    "REVISION": "SetRevision",
    "COMPANY": "SetCompany",
    "ISSUE_DATE": "SetDate",
}

# KiCad fills these in itself, whatever the project says.
BUILT_IN_VARIABLES = {"LAYER", "REFERENCE", "VALUE", "CURRENT_DATE", "FILENAME", "PROJECTNAME"}


def read_project(path: Path) -> dict[str, Any]:
    """KiCad would fall back on its default rules for a file that it cannot read."""
    if not path.exists():
        return {"meta": {"filename": path.name, "version": 1}}

    try:
        project = json.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise Failure(f"{path.name} is not a KiCad project: {error}") from error

    if not isinstance(project, dict):
        raise Failure(f"{path.name} is not a KiCad project: it holds no JSON object")
    return project


def variables_in(text: str) -> set[str]:
    return {piece.partition("}")[0] for piece in text.split("${")[1:]}


def set_variables(project: dict[str, Any], board_text: str, values: dict[str, str]) -> None:
    variables = project.setdefault("text_variables", {})
    used = variables_in(board_text + " ".join(variables.values()))
    settable = (used - BUILT_IN_VARIABLES) | set(TITLE_BLOCK_SETTERS)

    for name, value in values.items():
        if name not in settable:
            raise unknown_name("the board uses no text variable", name, settable)
        variables[name] = value


def set_rules(project: dict[str, Any], rules: dict[str, float]) -> None:
    settings = project.setdefault("board", {}).setdefault("design_settings", {})
    settings.setdefault("meta", {"version": 2})
    settings.setdefault("rules", {}).update(rules)


def set_clearances(project: dict[str, Any], clearances: dict[str, float]) -> None:
    settings = project.setdefault("net_settings", {"meta": {"version": 2}})
    classes = settings.setdefault("classes", [{"name": "Default"}])
    by_name = {net_class["name"]: net_class for net_class in classes}

    for name, clearance in clearances.items():
        if name not in by_name:
            raise unknown_name("the project has no net class", name, by_name)
        by_name[name]["clearance"] = clearance


def edit_project(board_path: Path, request: Request) -> None:
    path = board_path.with_suffix(".kicad_pro")
    project = read_project(path)

    board_text = board_path.read_text(encoding="utf-8", errors="replace")
    set_variables(project, board_text, request["parameters"])
    set_rules(project, request["rules"])
    set_clearances(project, request["clearances"])

    # A source that is not retained is a link to the user's own file.
    path.unlink(missing_ok=True)
    path.write_text(json.dumps(project, indent=2), encoding="utf-8")


def refuse_overruled_settings(board: Any, request: Request) -> None:
    holds_rules = board.m_LegacyDesignSettingsLoaded or board.m_LegacyNetclassesLoaded
    if holds_rules and (request["rules"] or request["clearances"]):
        raise Failure(
            "the board is in KiCad 5's format, whose own rules win over `rules` and "
            "`clearances`; save it with KiCad 6 first"
        )


def load(request: Request) -> Any:
    path = Path(request["board"]).absolute()
    edit_project(path, request)

    try:
        board = pcbnew.LoadBoard(str(path))
    except OSError as error:
        raise Failure(str(error)) from error

    refuse_overruled_settings(board, request)

    board.SynchronizeProperties()
    for name, setter in TITLE_BLOCK_SETTERS.items():
        if name in request["parameters"]:
            getattr(board.GetTitleBlock(), setter)(request["parameters"][name])

    if request["refill_zones"] and not pcbnew.ZONE_FILLER(board).Fill(board.Zones()):
        raise Failure("KiCad could not fill the board's zones")
    return board
