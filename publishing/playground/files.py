"""A file as text for the data box. A sheet becomes CSV of its stored values, so it can be edited and put in a link."""

from tutorial_engine.core.labels import printable
from tutorial_engine.present.formats.csv_data import quoted_cell
from tutorial_engine.present.formats.json_data import Json
from tutorial_engine.reading.decoding import decoded
from tutorial_engine.reading.options import Options
from tutorial_engine.reading.splitting import XLS_START, XLSX_START, read_cells


def opened(contents: bytes, sheet: int | None, encoding: str) -> Json:
    """The `text`, and a `note` on what the text cannot show."""
    if not contents.startswith((XLSX_START, XLS_START)):
        text, notes = decoded(contents, encoding)
        return {"text": text, "note": printable(" ".join(notes))}
    table = read_cells(contents, Options(sheet=sheet, transpose=True))  # Its rows may be features, and many.
    width = max(2, *map(len, table.rows))  # With no comma at all, spaces would part the cells.
    lines = [""] * table.rows[-1].line  # Each row keeps its number.
    for row in table.rows:
        lines[row.line - 1] = ",".join(map(quoted_cell, row.pick(list(range(width)))))
    note = " ".join(["These are the workbook's stored values, with all their digits.", *table.notes])
    return {"text": "\n".join(lines) + "\n", "note": printable(note)}
