"""One sheet of an .xlsx workbook as a table."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from typing import Any
from zipfile import ZipFile

from ..core.errors import Choice, InputError
from .labels import listed, quoted
from .numbers import is_number
from .options import Options
from .table import MAX_CELLS, MAX_ROWS, Cells, Row, gather

MAX_UNPACKED = 100_000_000


def read_sheet(data: bytes, options: Options) -> Cells:
    """The sheet that the options name, or else the only visible one that holds a table."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions, never values.
            return _read_sheet(BytesIO(data), options)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise InputError("The file is not a readable .xlsx workbook. Save it again as .xlsx or as CSV.") from error


def _read_sheet(file: BytesIO, options: Options) -> Cells:
    from openpyxl import load_workbook

    parts = ZipFile(file)
    if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED:  # A zip file yields no more than it declares.
        raise InputError(f"The workbook unpacks to more than {MAX_UNPACKED // 10**6} MB. Save the sheet as CSV.")
    sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
    sheet = _only_table(sheets) if options.sheet is None else _named(sheets, options.sheet)
    notes = [f"The sheet {quoted(sheet.title)} was read."] if len(sheets) > 1 else []
    # The quick way of opening a workbook shows neither what is hidden nor where the formulas are.
    markup = b"".join(parts.read(name) for name in parts.namelist() if "worksheets/" in name)
    if re.search(rb'hidden="(?:1|true)"', markup):
        notes.append("The workbook has hidden rows or columns. Any in this sheet were read too.")
    if re.search(rb"<(?:\w+:)?f[ >]", markup):
        _check_saved(sheet, load_workbook(file, read_only=True, keep_links=False)[sheet.title])
    return Cells(gather(_rows(sheet), options.transpose), noun="Row", stored_numbers=True, notes=notes)


def _named(sheets: list[Any], wanted: str | int) -> Any:
    by_name = {sheet.title.casefold(): sheet for sheet in sheets} if isinstance(wanted, str) else {}
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    if (sheet := (by_number | by_name).get(str(wanted).casefold())) is None:
        titles = listed([sheet.title for sheet in sheets])
        raise InputError(f"There is no sheet {quoted(str(wanted))}. The workbook has {titles}.")
    return sheet


def _only_table(sheets: list[Any]) -> Any:
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
    tables = list(filter(_holds_table, visible))
    if len(tables) > 1:
        choices = [Choice("sheet", sheets.index(sheet) + 1, f"the sheet {quoted(sheet.title)}") for sheet in tables]
        raise InputError("The workbook has several sheets with data.", *choices)
    return (tables or visible)[0]


def _holds_table(sheet: Any) -> bool:
    """Whether two rows hold more than a line of prose."""
    rows = (row for row in _rows(sheet) if sum(map(bool, row.cells)) > 1 or any(map(is_number, row.cells)))
    return all(next(rows, None) for _ in range(2))


def _rows(sheet: Any) -> Iterator[Row]:
    return (Row(line, [*map(_text, cells), ""]) for line, cells in enumerate(_cells(sheet), 1))


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs declare the wrong size, and rows beyond it would be lost.
    count = 0
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if (count := count + len(cells)) > MAX_CELLS or line > MAX_ROWS:
            raise InputError(f"The sheet is too large. The limits are {MAX_ROWS:,} rows and {MAX_CELLS:,} cells.")
        yield cells


def _check_saved(values: Any, formulas: Any) -> None:
    """A formula that gave an empty text has a type of its own, and passes."""
    views = (chain.from_iterable(_cells(sheet)) for sheet in (values, formulas))
    for saved, cell in zip(*views, strict=True):
        if cell.data_type == "f" and saved.value is None and saved.data_type == "n":
            cause = f"Cell {cell.coordinate} holds a formula with no saved value. Save it in a spreadsheet program."
            raise InputError(cause, line=cell.row, column=cell.column)


def _text(cell: Any) -> str:
    ending = ".0" if isinstance(cell.value, float) else " 00:00:00"
    return "" if cell.value is None else str(cell.value).removesuffix(ending)
