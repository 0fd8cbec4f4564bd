"""Fills in a workbook, recalculates it, and reads and saves the results."""

from __future__ import annotations

import json
from typing import Any

import uno
from tenon_cells import Cells, cell_name, position_of, single_cell
from tenon_driver import Failure, Report, Request
from tenon_office import file_url, open_workbook, properties, save, service
from tenon_places import Places, add_sheets


def place_table(cells: Cells, area: Any, table: dict[str, Any], is_new_sheet: bool) -> None:
    block = cells.write_rows(area, table["rows"])
    if block is None or not is_new_sheet:
        return

    if table["header"]:
        header = block.getCellRangeByPosition(0, 0, block.Columns.Count - 1, 0)
        header.CharWeight = uno.getConstantByName("com.sun.star.awt.FontWeight.BOLD")
    block.Columns.OptimalWidth = True


def place_formula(area: Any, formula: str) -> None:
    first = area.getCellByPosition(0, 0)
    first.Formula = formula
    if first.Type.value != "FORMULA":
        raise Failure(f"{cell_name(first)} does not take a formula; is it protected?")

    for direction in ("TO_BOTTOM", "TO_RIGHT"):
        area.fillAuto(uno.Enum("com.sun.star.sheet.FillDirection", direction), 1)


def place_image(document: Any, area: Any, image: dict[str, Any]) -> None:
    provider = service("com.sun.star.graphic.GraphicProvider")
    graphic = provider.queryGraphic(properties(URL=file_url(image["file"])))
    sizes = [] if graphic is None else [graphic.Size100thMM, graphic.SizePixel]
    natural = next((size for size in sizes if size.Width > 0), None)
    if natural is None:
        raise Failure(f"LibreOffice cannot read {image['file']} as a picture")

    width = round(image["width"] * 100)
    height = round(width * natural.Height / natural.Width)

    shape = document.createInstance("com.sun.star.drawing.GraphicObjectShape")
    area.Spreadsheet.DrawPage.add(shape)
    shape.Graphic = graphic
    shape.Size = uno.createUnoStruct("com.sun.star.awt.Size", width, height)
    shape.Anchor = area.getCellByPosition(0, 0)


def recalculate(document: Any) -> None:
    document.calculateAll()

    pivot_tables = [table for sheet in document.Sheets for table in sheet.DataPilotTables]
    for table in pivot_tables:
        table.refresh()
    if pivot_tables:
        document.calculateAll()


def seek_goal(document: Any, cells: Cells, places: Places, goal: dict[str, Any]) -> None:
    formula = single_cell(places.find(goal["formula"]))
    changed = single_cell(places.find(goal["change"]))

    found = document.seekGoal(formula.CellAddress, changed.CellAddress, repr(goal["target"]))
    if found.Divergence != 0:
        raise Failure(
            f"goal seek found no number for {cell_name(changed)} "
            f"that makes {cell_name(formula)} {goal['target']}"
        )

    cells.write(changed, found.Result)
    recalculate(document)


def refuse_errors(document: Any, tolerated: list[str]) -> None:
    most_listed = 5
    with_error = uno.getConstantByName("com.sun.star.sheet.FormulaResult.ERROR")

    errors = [
        cell
        for sheet in document.Sheets
        for cell in sorted(sheet.queryFormulaCells(with_error).Cells, key=position_of)
        if cell.String not in tolerated
    ]
    lines = [f"{cell_name(cell)} is {cell.String}: {cell.Formula}" for cell in errors[:most_listed]]
    if len(errors) > most_listed:
        lines.append(f"and {len(errors) - most_listed} more")
    if lines:
        raise Failure("\n".join(lines))


def fill(document: Any, cells: Cells, places: Places, request: Request, job: Request) -> None:
    new_sheets = add_sheets(document, job["sheets"], is_blank="workbook" not in request)

    for place, table in job["tables"].items():
        area = places.find(place)
        place_table(cells, area, table, area.Spreadsheet.Name in new_sheets)
    for place, value in request["cells"].items():
        cells.write(places.find(place), value)
    for place, formula in request["formulas"].items():
        place_formula(places.find(place), formula)
    for place, image in request["images"].items():
        place_image(document, places.find(place), image)


def main(request: Request, report: Report) -> None:
    with open("tenon-driver/job.json", encoding="utf-8") as file:
        job = json.load(file)

    with open_workbook(request) as document:
        cells = Cells(document)
        places = Places(document, job["places"])

        fill(document, cells, places, request, job)
        recalculate(document)
        if "goal_seek" in request:
            seek_goal(document, cells, places, request["goal_seek"])
        refuse_errors(document, request["tolerate"])

        for name, place in request["read"].items():
            report.values[name] = cells.read(places.find(place))
        tables = {name: cells.rows(places.find(place)) for name, place in request["csv"].items()}
        for extension in request["formats"]:
            save(document, f"recalculated.{extension}")

    with open("tenon-driver/csv.json", "w", encoding="utf-8") as file:
        json.dump(tables, file)

    for name, rows in tables.items():
        report.details[name] = len(rows)
