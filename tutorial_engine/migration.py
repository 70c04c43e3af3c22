"""Example files of format 1. People cite their results, so each keeps the reading that its release gave it.

Where the reader now asks about a table that a release took as it stood, the file gets that answer, as an option.
What its release asked about too is never answered here: such a file has no reading to keep.
"""

import re
from collections.abc import Set
from contextlib import suppress
from dataclasses import replace
from math import isclose
from typing import Any

from .core.errors import Choice, InputError
from .reading.doubts import DoubtKind
from .reading.labels import counts, distinct
from .reading.layout import Layout
from .reading.numbers import glance, is_number
from .reading.options import READING_OPTIONS, Options
from .reading.pipeline import find_layout
from .reading.points_layout import are_whole
from .reading.roles import COORDINATE, has_unit, is_serial
from .reading.splitting import read_cells
from .reading.table import Column

# Nothing but its keys and its metric tells which release a file was written for.
_KEYS_OF_1_0 = {"title", "linkage", "data", "teaches", "credit", "group", "order", "clusters"}
_KEYS_OF_1_0 |= {"input", "metric", "standardize"}
_METRICS_OF_1_1 = ("cosine", "jaccard", "braycurtis")
_KEYS_OF_1_2 = {"transpose", "separator", "encoding"}
# Release 1.0.0 took a column with one of the first names for labels, and asked about one with one of the second.
_ID_NAME = re.compile(
    r"(?i)index|key|code|n[or]|(?:object|item|point|row|case|sample|subject|patient|participant|respondent|student"
    r"|customer|specimen|record|serial|obs|observation)(?:[ ._-]?(?:id|no\.?|nr|number|#))?"
)
_THING_NAME = re.compile(
    r"(?i)account|animal|employee|household|person|plot|school|site|station|store|user|zip|.*[ ._-](?:no\.?|nr|code)"
)


def migration(data: str, options: Options, keys: Set[str]) -> list[Choice]:
    """The options to add to a file with these keys. A fault in its data is left for the reader to report."""
    if keys & _KEYS_OF_1_2:
        return []
    may_be_first = keys <= _KEYS_OF_1_0 and options.metric not in _METRICS_OF_1_1
    added: dict[str, Choice] = {}
    with suppress(InputError):
        for _ in READING_OPTIONS:  # Each round settles one.
            layout = _layout(data, options)
            choice = as_a_line(data, layout, options) or _as_in_1_1(layout) or (may_be_first and _as_in_1_0(layout))
            if not choice:
                break
            added[choice.option] = choice
            setting: dict[str, Any] = {choice.option: choice.value}
            options = replace(options, **setting)
    return list(added.values())


def _layout(data: str, options: Options) -> Layout:
    return find_layout(read_cells(data, options), options)


def as_a_line(data: str, layout: Layout, options: Options) -> Choice | None:
    """The way back for a matrix in one row or one column, which release 1.1.0 took for points on a line."""
    if options.input is None and layout.options.input == "matrix":
        points = _layout(data, replace(options, input="points"))
        if not points.doubts and (points.kind == "line" or len(points.names) == 1):
            return Choice("input", "points", "points on a line")
    return None


def _as_in_1_1(layout: Layout) -> Choice | None:
    match layout.doubts[0].kind if layout.doubts else None:
        case DoubtKind.SERIES:
            first, *rest = (row.cells[1:] for row in layout.body)
            asked = counts(first) and len(first) > 2 and not any(map(are_whole, rest))
            return None if asked else _offered(layout, "header", False)
        case DoubtKind.SUM:
            columns = [glance(column.cells) for column in layout.features]
            plain = all(sum(value > 0 for value in each) > 4 and isclose(sum(each[:-1]), each[-1]) for each in columns)
            return None if plain and len(columns) > 1 else _offered(layout, "keep")
    return None


def _as_in_1_0(layout: Layout) -> Choice | None:
    ids = [column.place for column in layout.features if _ID_NAME.fullmatch(column.name)]
    # Only if the second release refused the file. Where that opened it, such a column stays a feature.
    refused_for_an_id = layout.doubts and any(map(_was_an_id, layout.features))
    if ids and (refused_for_an_id or layout.options.labels or layout.options.header):
        return layout.dropping(ids) if layout.objects else Choice("labels", layout.reference(ids[0]), "the labels")
    if not layout.doubts:
        return _without_flags(layout)
    doubt, first = layout.doubts[0], layout.body[0]
    if layout.header and len(first) == 1 and layout.table.separator == " ":  # pandas prints an index's name there.
        return layout.skipping([layout.header, first])
    if layout.kind == "points" and not layout.header and not first.cell(0) and all(layout.column(0)[1:]):
        return Choice("header", True, "a header")
    match doubt.kind:
        case DoubtKind.SUM | DoubtKind.SUMMARY:
            return _offered(layout, "keep")
        case DoubtKind.SIMILARITY:
            return _offered(layout, "similarity", False)
        case DoubtKind.BROKEN_MATRIX:
            return _without_flags(layout)
        case DoubtKind.WIDTH if layout.header and doubt.line == layout.header.line and len(layout.header) > len(first):
            return layout.skipping([layout.header])
        case DoubtKind.COUNTING:
            return _offered(layout, "labels", "none")
        case DoubtKind.HEADER if counts(first.cells) and (len(first) == 1 or are_whole(layout.body[1].cells)):
            return _offered(layout, "header", False)
        case DoubtKind.DECIMAL:
            row = next(row for row in layout.body if row.line == doubt.line)
            found = layout.table.separator, "," in "".join(row.pick(layout.value_columns))
            mark = {(";", True): "comma", ("\t", False): "point"}.get(found)
            return _offered(layout, "decimal", mark) if mark else None
    if layout.kind == "points" and not any(map(_was_an_id, layout.features)):  # Every column of numbers counted.
        return _offered(layout, "columns", layout.choosing(layout.value_columns, "").value)
    return None


def _offered(layout: Layout, option: str, value: object = None) -> Choice | None:
    """That answer to the first doubt, if it has one."""
    choices = layout.doubts[0].choices
    return next((choice for choice in choices if choice.option == option and value in (None, choice.value)), None)


def _without_flags(layout: Layout) -> Choice | None:
    """Release 1.0.0 left out yes and no, like any other text."""
    features = layout.features if layout.kind == "points" and layout.options.metric != "hamming" else []
    texts = [column.place for column in features if not any(map(is_number, column.cells)) and not has_unit(column)]
    return layout.dropping(texts) if 0 < len(texts) < len(features) else None


def _was_an_id(column: Column) -> bool:
    if not (column.whole and distinct(column.cells)) or COORDINATE.fullmatch(column.name):
        return False
    return is_serial(column) or bool(_THING_NAME.fullmatch(column.name))
