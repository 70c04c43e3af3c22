"""A bare row or column of numbers: a condensed vector, or points on a line."""

from collections import Counter
from dataclasses import replace

from ..core.dissimilarities import Dissimilarities, check_size
from ..core.errors import Choice, InputError
from .doubts import DoubtKind
from .layout import Layout
from .matrix import from_vector
from .numbers import is_number, values_of
from .points import read_points
from .shapes import objects_for
from .table import Row


def find_bare_numbers(layout: Layout) -> Layout | None:
    """A row or a column of numbers may be a condensed vector. Otherwise a row holds points on a line."""
    body, wanted = layout.body, layout.options.input
    if layout.header or (len(body) > 1 and any(len(row) > 1 for row in body)):
        return None
    cells = [cell for row in body for cell in row.cells]
    if len(cells) < 2 or not all(map(is_number, cells)):
        return None
    may_be_vector = objects_for(len(cells)) and not any(cell.startswith("-") for cell in cells)
    if wanted == "matrix" or (wanted is None and may_be_vector):
        if wanted is None:
            vector = Choice("input", "matrix", "the pairs AB, AC, ..., BC, ... in that order")
            choices = vector, Choice("input", "points", "points on a line")
            layout = layout.asking(DoubtKind.VECTOR, choices, f"{len(cells):,}")
        return replace(layout, kind="vector", value_columns=range(len(layout.names)))
    if len(body) > 1:
        return None
    check_size(len(cells))
    return replace(layout, kind="line", value_columns=range(len(cells)))


def read_vector(layout: Layout) -> Dissimilarities:
    cells = [cell for row in layout.body for cell in row.cells]
    values = values_of(cells, lambda entry, fault: InputError(f"Value {entry + 1}: {fault}"), layout.thousands)
    return from_vector(values, None, layout.options.similarity)


def read_line(layout: Layout) -> Dissimilarities:
    """Points on a line are labelled by their values: 4, and then 4 (2) if that value comes again."""
    [row], seen, labels = layout.body, Counter[str](), []
    for cell in row.cells:
        seen[cell] += 1
        labels.append(cell if seen[cell] == 1 else f"{cell} ({seen[cell]})")
    body = tuple(Row(row.line, [cell]) for cell in row.cells)
    points = replace(layout, body=body, names=("",), value_columns=(0,), objects=tuple(labels))
    return read_points(points.with_columns())
