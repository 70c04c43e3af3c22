"""The rows of a table of points, once it has shown no sign of being anything else."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import isclose
from statistics import fmean

import numpy as np

from ..core.errors import Choice
from .doubts import AS_MATRIX, AS_POINTS, DoubtKind
from .labels import counts, heads_labels, is_automatic, listed, loosely, quoted
from .layout import Layout
from .numbers import glance, is_number, is_word
from .points import check_points_size
from .roles import find_roles
from .shapes import SAMPLE, is_distance_matrix, with_blank_diagonal
from .table import POINTS_CORNER, Row

_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|sum|mean|average):?")
_STATISTIC = re.compile(r"(?i)(?:all|overall|avg|median|s\.?d\.?|se|st(?:an)?d.*|var(?:iance)?|min|max|count):?")
_SUM_BY_CHANCE = 20  # Points on a line may well be 1, 2, 3, 4 and 10.


def declares_points(layout: Layout) -> bool:
    return layout.names[0].lower() == POINTS_CORNER


def find_points(layout: Layout) -> Layout:
    options = layout.options
    if declares_points(layout) and options.labels is None and not options.columns and len(layout.names) > 1:
        values = range(1, len(layout.names))
        layout = replace(layout, label_columns=(0,), value_columns=values, objects=layout.labels_in(0))
        return layout.through(_check_widths, Layout.with_columns)
    stages = judge_first_row, _check_widths, Layout.with_columns, _judge_summaries, find_roles
    return layout.through(*stages, partial(_check_not_matrix, layout.body))


def judge_first_row(layout: Layout) -> Layout:
    """With no header of words, the first row may still be a header that holds numbers."""
    first, *rest = layout.body
    if layout.header or not rest or first.line in layout.kept:
        return layout
    cells, below = first.cells, [row.cells for row in rest[:200]]
    firsts = [row[0] for row in below]
    if layout.options.header is None:
        named = heads_labels(cells[0]) and not any(map(heads_labels, firsts))
        # A blank corner, over names or beside pandas' own numbers.
        if named or (not cells[0] and all(firsts) and (any(map(is_word, firsts)) or counts(firsts))):
            return layout.with_header()
        choices = Choice("header", True, "a header"), Choice("header", False, "the first object")
        if _may_be_header(cells, below, categories=layout.options.metric == "hamming"):
            layout = layout.asking(DoubtKind.HEADER, choices, at=first)
        elif _may_be_series(cells, below):
            layout = layout.asking(DoubtKind.SERIES, choices, at=first)
        # A lone word over 1,5 and 2,25 may be no title, but the name of their one column.
        title = next((row for row in layout.titles if row.line + 1 == first.line and len(row) == 1), None)
        two_whole = all(re.fullmatch(r"-?\d+(?:\0\d+)?", row.packed) for row in layout.body)
        if title and not title.padded and two_whole and layout.table.separator == ",":
            one_column = Choice("decimal", "comma", "the header of one column with decimal commas")
            choices = layout.skipping([title], "a title over two columns"), one_column
            return layout.asking(DoubtKind.ONE_COLUMN, choices, quoted(title.packed), at=title)
    return layout


def _may_be_header(cells: list[str], below: list[list[str]], categories: bool) -> bool:
    columns = [["".join(row[place : place + 1]) for row in below] for place in range(len(cells))]
    if not any(is_number(cell) for row in below for cell in row):
        # A name never appears among the categories of its own column.
        return categories and not any(cell in column for cell, column in zip(cells, columns, strict=True))
    if any(not is_number(cell) and all(map(is_number, column)) for cell, column in zip(cells, columns, strict=True)):
        return not cells[0] or any(map(is_word, cells[1:])) or not is_word(columns[0][0])
    numbers = [cell for cell in cells if is_number(cell)]
    under = [row[-len(numbers) :] for row in below]
    if len(numbers) > 1 and _are_years(numbers):
        return not all(map(_are_years, under))
    if numbers and counts(numbers) and (len(numbers) > 4 or (numbers == cells and numbers[0] == "0" and cells[1:])):
        return True  # pandas numbers its columns from 0.
    return counts(cells) and cells != ["1"] and len(below) > 2 and not any(map(are_whole, under))


def _may_be_series(cells: list[str], below: list[list[str]]) -> bool:
    """Times and doses run in order, and the row that holds them is unlike most others."""
    numbers = [cell for cell in cells if is_number(cell)]
    under = [row[-len(numbers) :] for row in below]
    if numbers != cells[1:] or len(numbers) < 2 or not _in_order(numbers):
        return False
    shared = Counter(pattern for row in under for pattern in _patterns(row))
    unlike = any(2 * shared[pattern] < len(under) for pattern in _patterns(numbers))
    worded = re.fullmatch(r"\D{2,}", cells[0]) and len(below) > 2
    return bool(unlike and worded) or _stands_out(cells[0], [row[0] for row in below])


def _are_years(cells: list[str]) -> bool:
    return all(re.fullmatch(r"(?:18|19|20)\d\d", cell) for cell in cells)


def are_whole(cells: list[str]) -> bool:
    return all(cell.lstrip("-").isdigit() for cell in cells)


def _in_order(cells: list[str]) -> bool:
    values = glance(cells)
    return sorted(set(values)) == values or (len(values) > 2 and sorted(set(values)) == values[::-1])


def _patterns(cells: list[str]) -> set[str]:
    """What sets a row of numbers apart. Each pattern needs so many of them that chance seldom gives it."""
    values = glance(cells)
    triples = list(zip(values, values[1:], values[2:], strict=False))
    patterns = {
        "whole": are_whole(cells),
        "equal steps": triples and all(isclose(a + c, 2 * b) for a, b, c in triples),
        "equal factors": triples and all(b and isclose(a * c, b * b) for a, b, c in triples),
        "in order": len(values) > 3 and _in_order(cells),
    }
    return set(filter(patterns.get, patterns))


def _stands_out(label: str, others: Sequence[str]) -> bool:
    """Whether a word is written unlike all the other labels: "gene" or "Gesamt" beside A, B, C."""
    styles = [(text.islower(), text.isupper(), any(map(str.isdigit, text))) for text in (label, *others)]
    return is_word(label) and len(others) > 1 and any(own not in rest for own, *rest in zip(*styles, strict=True))


def _check_widths(layout: Layout) -> Layout:
    check_points_size(len(layout.body), len(layout.names) - 1)
    body, header, spaced = layout.body, layout.header, layout.table.separator == " "
    usual, named = Counter(map(len, body)).most_common(1)[0][0], len(header or ())
    if named == usual - 1 and layout.names[usual - 1]:
        named = usual  # The header has no corner.
    for row in body:
        # With spaces for separators, a short row does not show which of its cells is missing.
        if len(row) > max(named, usual) or (spaced and len(row) != usual):
            cells = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            return layout.asking(DoubtKind.WIDTH, [layout.skipping([row])], cells, usual, at=row)
    unnamed = usual > named + 1 or (usual > named and is_number(body[0].cells[-1]))
    if header and (unnamed or (spaced and named > usual)):
        return layout.asking(DoubtKind.WIDTH, (), f"{len(header)} names", f"{usual} cells", at=header)
    return layout


def _judge_summaries(layout: Layout) -> Layout:
    """A row that is named as a total, and is one, is skipped. The name or the arithmetic alone raises a doubt."""
    body = layout.body
    if "input" in layout.table.implied:
        return layout

    words = [next(filter(is_word, row.cells[:3]), "") for row in body]
    end = len(body)
    while end > 2 and (_TOTAL.fullmatch(words[end - 1]) or _STATISTIC.fullmatch(words[end - 1])):
        end -= 1
    tail, repeats = list(range(end, len(body))), Counter(words)
    named = [i for i in range(end) if _TOTAL.fullmatch(words[i])] + tail
    named = [i for i in named if repeats[words[i]] == 1 or "total" in words[i].lower()]  # "average" may be a class.
    numeric = [column for column in layout.columns if not column.words and not heads_labels(column.name)]
    columns = [column.values.tolist() for column in numeric if np.isfinite(column.values).all()]
    suspects = {body[i]: words[i] for i in named or _unnamed_summaries(columns, words)}
    rows = [row for row in suspects if row.line not in layout.kept]

    def is_exact(i: int) -> bool:
        return any(all(isclose(sum(values[:end]) / count, values[i]) for values in columns) for count in (1, end))

    if columns and tail and named == tail and all(map(is_exact, tail)):
        return layout.without(rows, "a summary of the other rows").with_columns()
    choices = layout.skipping(rows), layout.keeping(rows)
    kind = DoubtKind.SUMMARY if named else DoubtKind.SUM
    for row in rows:
        layout = layout.asking(kind, choices, quoted(suspects[row] or row.cell(0)), at=row)
    return layout


def _unnamed_summaries(columns: list[list[float]], labels: list[str]) -> range:
    """A row at the top or near the bottom that is the sum or the mean of the others, and not by chance."""
    count = len(labels)
    for i in [*range(max(2, count - 3), count), 0] if columns and count > 2 else []:
        parts = slice(i) if i else slice(1, None)
        adds_up = all(isclose(sum(values[parts]), values[i], rel_tol=1e-3) for values in columns)
        totals = [values[i] for values in columns if values[i] and sum(map(bool, values[parts])) > 2]
        many = totals and (len(columns) > 1 or (labels[i] and (totals[0] > _SUM_BY_CHANCE or totals[0] % 1)))
        stands_out = _stands_out(labels[i], labels[parts])
        # An exercise may well have a point at the centre of the others, but then its numbers are round.
        uneven = sum(2 * total % 1 > 0 for total in totals) > 1 and len(labels[i]) > 3
        is_mean = totals and all(_is_mean(values[i], values[parts]) for values in columns)
        if (adds_up and (many or stands_out)) or (is_mean and (uneven or stands_out)):
            return range(i, count if i else 1)  # Other summaries follow a total.
    return range(0)


def _is_mean(value: float, others: list[float]) -> bool:
    return any(isclose(value, round(fmean(others), decimals)) for decimals in range(2, 12))


def _check_not_matrix(rows: Sequence[Row], layout: Layout) -> Layout:
    """Ask first about points that look like a matrix with something missing or added. `rows` still has any total."""
    if layout.options.input or layout.options.columns:
        return layout
    places, afresh = list(layout.value_columns), replace(layout, doubts=())
    names = [layout.names[place] for place in places]
    labels = [row.cell(place) for place in layout.label_columns for row in rows if row is not layout.header]
    across, down = set(map(loosely, names)), set(map(loosely, labels))
    overlap = 2 * len(across & down) > max(len(names), len(labels), 2)
    if overlap and not ((is_automatic(names) or counts(names)) and len(names) != len(labels)):
        odd = [name for name in (*names, *labels) if loosely(name) not in across & down]
        extra = [row for row, label in zip(rows[-len(labels) :], labels, strict=True) if label in odd]
        choices = [layout.skipping(extra), AS_POINTS] if across < down else [AS_POINTS]
        return afresh.asking(DoubtKind.BROKEN_MATRIX, choices, listed(odd) or "order and spelling")
    # The corner is enough to show a matrix that has lost a row or a column, or gained a total.
    count, corner = len(layout.body), [row.pick(places[:SAMPLE]) for row in layout.body[: min(SAMPLE, len(places) + 1)]]
    values = list(map(glance, corner))
    hidden = layout.table.separator == " " and is_distance_matrix(with_blank_diagonal(values))
    like_matrix = abs(count - len(places)) < 2 and (hidden or is_distance_matrix(values[: len(places)]))
    if like_matrix or (len(places) == count > 2 and not layout.header and not any(map(is_word, corner[0]))):
        return afresh.asking(DoubtKind.MATRIX, [AS_MATRIX, AS_POINTS], count, len(places))
    return layout
