"""The data as the page shows them: the table as it was read, and a small matrix as cells to edit."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from tutorial_engine import Dissimilarities, Exact
from tutorial_engine.core.errors import Choice
from tutorial_engine.core.labels import printable
from tutorial_engine.present.explain.numbers import Numbers
from tutorial_engine.present.formats.csv_data import label_cell, number_cell
from tutorial_engine.present.formats.json_data import Json
from tutorial_engine.reading.layout import Layout
from tutorial_engine.reading.table import LABELS_CORNER, Row
from tutorial_engine.request import as_settings

_FIRST_ROWS, _LAST_ROWS, _MAX_COLUMNS, _MAX_CELL = 18, 6, 40, 60


def table(layout: Layout) -> Json:
    """Each column has its `role`, and in `changes` the settings that give it each other role that it can take."""
    roles = dict.fromkeys(layout.value_columns, "value") | dict.fromkeys(layout.label_columns, "label")
    columns = [
        {"name": printable(name), "role": role, "changes": _changes(layout, place, role)}
        for place, name in enumerate(layout.names[:_MAX_COLUMNS])
        for role in [roles.get(place, "ignored")]
    ]
    rows, notes = layout.table.rows, []
    if len(rows) > _FIRST_ROWS + _LAST_ROWS:
        notes.append(f"Of {len(rows):,} rows, the first and last few are shown.")
        rows = [*rows[:_FIRST_ROWS], *rows[-_LAST_ROWS:]]
    if len(columns) < len(layout.names):
        notes.append(f"Of {len(layout.names):,} columns, the first {len(columns)} are shown.")
    return {"kind": layout.kind, "columns": columns, "rows": list(_rows(layout, rows)), "note": " ".join(notes)}


def _rows(layout: Layout, rows: Iterable[Row]) -> Iterator[Json]:
    body = {row.line: row for row in layout.body}  # These have lost any empty columns at their left.
    for row in rows:
        role, cells = "body" if row.line in body else "margin", body.get(row.line, row).cells
        if layout.header and row.line == layout.header.line:
            role, cells = "header", list(layout.names)  # R's header lacks its first cell.
        yield {"line": row.line, "role": role, "cells": list(map(_shortened, cells[:_MAX_COLUMNS]))}


def _shortened(cell: str) -> str:
    return printable(cell if len(cell) <= _MAX_CELL else f"{cell[:_MAX_CELL]}…")


def _changes(layout: Layout, place: int, role: str) -> dict[str, dict[str, str]]:
    if layout.kind in ("points", "matrix"):
        ways = _among_features(layout, place)
    elif layout.kind == "pairs" and len(layout.label_columns) == 2:
        ways = _among_pairs(layout, place)
    else:
        return {}
    kind = Choice("input", layout.kind, "")
    return {other: as_settings(kind, *choices) for other, choices in ways.items() if other != role}


def _among_features(layout: Layout, place: int) -> dict[str, list[Choice]]:
    """One column at most holds the labels, and one at least holds values."""
    label = next((layout.reference(other) for other in layout.label_columns if other != place), "none")
    others = [other for other in layout.value_columns if other != place]
    ways = {"value": [Choice("labels", label, ""), layout.choosing(sorted([*others, place]), "")]}
    if others:
        ways["label"] = [Choice("labels", layout.reference(place), ""), layout.choosing(others, "")]
        ways["ignored"] = [Choice("labels", label, ""), layout.choosing(others, "")]
    return ways


def _among_pairs(layout: Layout, place: int) -> dict[str, list[Choice]]:
    """Pairs have two columns of labels and one of values, so a column trades places with the one that has the role."""
    used = [*layout.label_columns, layout.value_columns[0]]

    def traded(holder: int) -> list[Choice]:
        return [layout.choosing([{holder: place, place: holder}.get(other, other) for other in used], "")]

    return {"label": traded(used[1]), "value": traded(used[2])}


def grid(data: Dissimilarities) -> Json:
    """`heads` and `cells` are as in a CSV file. Similarities stay similarities. Different roots stay different."""
    values = [[data[row, column] for column in data.row_labels] for row in data.row_labels]
    if rounded := any(value.fraction is None for row in values for value in row):
        numbers = Numbers(value for row in values for value in row)
        values = [[Exact.of(Fraction(numbers.digits(value))) for value in row] for row in values]
    if data.self_similarity is not None:
        values = [[data.self_similarity - value for value in row] for row in values]
    replaced = "the points with this matrix" if data.metric else "the text with this matrix"
    return {
        "labels": list(map(printable, data.row_labels)),
        "heads": [LABELS_CORNER, *map(label_cell, data.row_labels)],
        "cells": [list(map(number_cell, row)) for row in values],
        "note": f"A change is mirrored, and replaces {replaced}{', rounded as shown' if rounded else ''}.",
    }
