"""A table whose objects are its columns."""

from dataclasses import replace
from itertools import zip_longest

from ..core.errors import Choice, InputError
from .doubts import DoubtKind
from .layout import Layout
from .margins import find_margins
from .options import Options
from .points_layout import judge_first_row
from .table import Cells, Row, gather


def transposed(table: Cells, options: Options) -> Cells:
    """The columns as rows, without titles and footers. Each keeps its number in the source, for messages."""
    if table.implied.get("input") in ("matrix", "pairs"):
        return table
    plain = find_margins(Layout(table, Options(), tuple(table.rows), notes=tuple(table.notes)))
    lengths = set(map(len, plain.body))
    if len(lengths) > 1 and (table.separator == " " or len(lengths) == len(plain.body) > 2):
        name = plain.row_name(short := min(plain.body, key=len))
        raise InputError(f"{name} is shorter than others, so the table cannot be transposed.", line=short.line)
    top = judge_first_row(plain)  # Times or doses may name the columns.
    may_be_header = any(doubt.kind in (DoubtKind.HEADER, DoubtKind.SERIES) for doubt in top.doubts)
    if options.labels is None and not options.columns and may_be_header:
        choices = Choice("labels", 1, "the labels"), Choice("labels", "none", "a feature")
        raise InputError(top.doubts[0].cause, *choices, line=plain.body[0].line)
    lines, rows = [row.line for row in plain.body], [row.cells for row in plain.body]
    if plain.header:
        lines, rows = [plain.header.line, *lines], [list(plain.names), *rows]
    margin = len(next(row for row in table.rows if row.line == plain.body[0].line)) - len(plain.body[0])
    columns = (Row(number, cells) for number, cells in enumerate(zip_longest(*rows, fillvalue=""), margin + 1))
    notes = [*plain.notes, "The table was transposed, so its columns are the objects."]
    table = replace(table, rows=gather(columns), noun="Column", source_lines=lines, notes=notes)
    implied = {"labels": 1} if top.header and not plain.header else {}
    return replace(table, implied=implied, categorical=(), separator=table.separator.strip(" "))
