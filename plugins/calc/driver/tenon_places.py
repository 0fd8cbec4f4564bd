"""Finds the cells that a place stands for; place.hpp describes the parts of one."""

from __future__ import annotations

from typing import Any

from tenon_driver import Failure, unknown_name


def fitting_page_style(document: Any) -> str:
    """The name of a style that prints a sheet one page wide, so that no picture is cut."""
    name = "Fit to width"
    styles = document.StyleFamilies["PageStyles"]

    if not styles.hasByName(name):
        styles.insertByName(name, document.createInstance("com.sun.star.style.PageStyle"))
        styles[name].ScaleToPagesX = 1
        styles[name].ScaleToPagesY = 0
    return name


def add_sheets(document: Any, names: list[str], is_blank: bool) -> set[str]:
    """Adds those that are missing, and returns the names of the sheets that are new."""
    sheets = document.Sheets
    added = set()

    if is_blank:
        if names:
            sheets[0].Name = names[0]
        added.add(sheets[0].Name)

    for name in names:
        if not sheets.hasByName(name):
            sheets.insertNewByName(name, sheets.Count)
            added.add(name)

    for name in added:
        sheets[name].PageStyle = fitting_page_style(document)
    return added


def used_area(sheet: Any) -> Any:
    cursor = sheet.createCursor()
    cursor.gotoEndOfUsedArea(False)
    end = cursor.RangeAddress
    return sheet.getCellRangeByPosition(0, 0, end.EndColumn, end.EndRow)


def addressed_cells(sheet: Any, address: str) -> Any:
    try:
        return sheet.getCellRangeByName(address)
    except Exception as error:
        raise Failure(f"{address} lies outside the sheet {sheet.Name}") from error


class Places:
    def __init__(self, document: Any, parsed: dict[str, dict[str, str]]) -> None:
        self.document = document
        self.parsed = parsed

    def find(self, text: str) -> Any:
        place = self.parsed[text]
        sheets = self.document.Sheets

        if place["sheet"] and not sheets.hasByName(place["sheet"]):
            raise unknown_name("the workbook has no sheet", place["sheet"], sheets.ElementNames)
        sheet = sheets[place["sheet"] or 0]

        if place["address"]:
            return addressed_cells(sheet, place["address"])
        return self.named_cells(place["name"], [sheet] if place["sheet"] else list(sheets))

    def named_cells(self, name: str, sheets: list[Any]) -> Any:
        """A name of one of the sheets, else of the workbook, else a whole sheet."""
        local = [sheet.NamedRanges for sheet in sheets if sheet.NamedRanges.hasByName(name)]
        shared = [self.document.NamedRanges, self.document.DatabaseRanges]

        for names in local + shared if len(sheets) == 1 else shared + local:
            if not names.hasByName(name):
                continue
            if names in local and len(local) > 1:
                raise Failure(f"several sheets have the name '{name}'; write Sheet.{name}")
            if names[name].ReferredCells is None:
                raise Failure(f"the name '{name}' stands for {names[name].Content}, not for cells")
            return names[name].ReferredCells

        if self.document.Sheets.hasByName(name):
            return used_area(self.document.Sheets[name])

        known = [known for names in shared for known in names.ElementNames]
        raise unknown_name("the workbook has no name", name, known)
