"""Values into cells and back."""

from __future__ import annotations

import datetime
import re
from typing import Any, List

import uno
from tenon_driver import Failure

Rows = List[List[Any]]

DATE = uno.getConstantByName("com.sun.star.util.NumberFormat.DATE")
TIME = uno.getConstantByName("com.sun.star.util.NumberFormat.TIME")
LOGICAL = uno.getConstantByName("com.sun.star.util.NumberFormat.LOGICAL")

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?)?")
DAY = datetime.timedelta(days=1)


def cell_name(area: Any) -> str:
    return str(area.AbsoluteName).replace("$", "")


def position_of(cell: Any) -> tuple[int, int]:
    return cell.CellAddress.Row, cell.CellAddress.Column


def size_of(area: Any) -> tuple[int, int]:
    return area.Rows.Count, area.Columns.Count


def single_cell(area: Any) -> Any:
    if size_of(area) != (1, 1):
        raise Failure(f"{cell_name(area)} is a range, where one cell is needed")
    return area.getCellByPosition(0, 0)


def as_rows(value: Any, area: Any) -> Rows:
    """A plain list runs along a range that is one row, and else down a column."""
    height, width = size_of(area)
    if not isinstance(value, list):
        if value is not None and (height, width) != (1, 1):
            raise Failure(f"{cell_name(area)} is a range, so it takes a list")
        return [[value]]

    if height == 1 and width > 1 and not any(isinstance(item, list) for item in value):
        return [value]
    return [item if isinstance(item, list) else [item] for item in value]


def block_for(area: Any, height: int, width: int) -> Any:
    """One cell is a corner with the rest of the sheet for room. A range is all the room."""
    sheet = area.Spreadsheet
    left, top = area.RangeAddress.StartColumn, area.RangeAddress.StartRow
    room = (sheet if size_of(area) == (1, 1) else area).RangeAddress

    right, bottom = left + width - 1, top + height - 1
    if right > room.EndColumn or bottom > room.EndRow:
        raise Failure(f"{height} by {width} cells do not fit into {cell_name(area)}")
    return sheet.getCellRangeByPosition(left, top, right, bottom)


def set_data(area: Any, rows: Rows) -> None:
    """Unlike the calls for one cell, this never reads text as input, and reports protection."""
    try:
        area.setDataArray(rows)
    except Exception as error:
        cause = "it is protected, or part of an array formula"
        raise Failure(f"{cell_name(area)} cannot be changed: {cause}") from error


def stored_form(value: Any) -> float | str:
    if value is None:
        return ""
    return value if isinstance(value, str) else float(value)


class Cells:
    """Calc holds dates and truth as numbers, which only the cell's format tells apart."""

    def __init__(self, document: Any) -> None:
        self.formats = document.NumberFormats
        origin = document.NullDate
        self.day_zero = datetime.datetime(origin.Year, origin.Month, origin.Day)

    def write(self, area: Any, value: Any) -> None:
        self.write_rows(area, as_rows(value, area))

    def write_rows(self, area: Any, rows: Rows) -> Any:
        """Empties the area, and returns the block that the rows fill, or None."""
        area_height, area_width = size_of(area)
        set_data(area, [[""] * area_width] * area_height)

        width = max(map(len, rows), default=0)
        if width == 0:
            return None

        block = block_for(area, len(rows), width)
        set_data(block, [[*map(stored_form, row), *[""] * (width - len(row))] for row in rows])

        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if isinstance(value, bool):
                    self.show_as_truth(block.getCellByPosition(x, y))
                elif isinstance(value, str) and ISO_DATE.fullmatch(value):
                    self.convert_date(block.getCellByPosition(x, y), value)
        return block

    def read(self, area: Any) -> Any:
        rows = self.rows(area, allow_errors=False)
        height, width = size_of(area)

        if height > 1 and width > 1:
            return rows
        line = [value for row in rows for value in row]
        return line if len(line) > 1 else line[0]

    def rows(self, area: Any, allow_errors: bool = True) -> Rows:
        return [
            [self.value_at(area, x, y, stored, allow_errors) for x, stored in enumerate(row)]
            for y, row in enumerate(area.DataArray)
        ]

    def value_at(self, area: Any, x: int, y: int, stored: Any, allow_errors: bool) -> Any:
        if isinstance(stored, str):
            return stored or None

        cell = area.getCellByPosition(x, y)
        if stored is None:
            if not allow_errors:
                raise Failure(f"{cell_name(cell)} is {cell.String}: {cell.Formula}")
            return cell.String

        kind = self.kind_of(cell)
        if kind & LOGICAL:
            return bool(stored)
        if kind & DATE:
            moment = self.day_zero + datetime.timedelta(seconds=round(stored * DAY.total_seconds()))
            return moment.isoformat() if kind & TIME else moment.date().isoformat()
        return stored

    def kind_of(self, cell: Any) -> int:
        return int(self.formats.getByKey(cell.NumberFormat).Type)

    def show_as_truth(self, cell: Any) -> None:
        cell.NumberFormat = self.formats.getStandardFormat(LOGICAL, cell.CharLocale)

    def convert_date(self, cell: Any, text: str) -> None:
        """Only in a cell that is formatted as a date."""
        if not self.kind_of(cell) & DATE:
            return

        try:
            cell.Value = (datetime.datetime.fromisoformat(text) - self.day_zero) / DAY
        except ValueError as error:
            raise Failure(f"{cell_name(cell)} takes a date, not '{text}': {error}") from error
