"""Lists, NumPy arrays and pandas frames to dissimilarities, without importing pandas."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from ..core.dissimilarities import Dissimilarities
from ..core.errors import InputError
from .labels import clean, distinct, labels_for, listed, stated
from .layout import Layout
from .marks import find_marks
from .matrix import from_rows, from_vector
from .numbers import FLOAT_DIGITS, LARGEST, SMALLEST, Stored, Values, is_word, values_of
from .options import Options, items_of
from .pairs import read_pairs
from .pipeline import read_layout
from .points import check_points_size
from .roles import find_roles
from .shapes import is_distance_matrix
from .table import Cells, Column, Row

_RANGE = re.compile(r"\d+-\d+")


def from_matrix(rows: Any, labels: Iterable[object] | None = None, *, similarity: bool = False) -> Dissimilarities:
    """Dissimilarities from a square matrix, or from the rows of a triangle. A frame's index gives the labels.

    With `similarity`, each value is subtracted from the one on the diagonal, as in 1 − s.

    >>> print(from_matrix([[0, 1.1, 2], [1.1, 0, "1/3"], [2, "1/3", 0]])["B", "C"])
    1/3
    """
    names, source = _labels(labels), ""
    if _is_frame(rows):
        index, heads = _texts(rows.index), _texts(rows.columns)
        has_index, has_names = _are_names(rows.index) or rows.index.name is not None, _are_names(rows.columns)
        only_heads = has_names and not has_index  # As read_csv gives a matrix with no labels at its left.
        if distinct(heads) and sorted(index) == sorted(heads) and not only_heads:
            rows = rows.iloc[:, [heads.index(label) for label in index]]
        elif has_index and has_names and len(index) == len(heads):
            raise InputError(f"The frame's columns, {listed(heads)}, do not match its index, {listed(index)}.")
        if names is None:
            names, source = (heads, "the columns' names") if only_heads else (index, "the index")
    problem = "from_matrix takes rows of numbers. For a flat vector, use from_condensed"
    values = [_values(row, problem, f"Row {i}, column") for i, row in enumerate(_items(rows, problem), 1)]
    data = from_rows(values, names, similarity or None)
    return stated(data, labels=source) if source else data


def from_condensed(vector: Any, labels: Iterable[object] | None = None, *, similarity: bool = False) -> Dissimilarities:
    """Dissimilarities from the upper triangle, row after row, as SciPy's `pdist` gives it: AB, AC, AD, BC, BD, CD.

    >>> print(from_condensed([1, 4, 5, 5, 4, 1])["A", "D"])
    5
    """
    values = _values(vector, "from_condensed takes a flat vector of numbers. For a square, use from_matrix", "Value")
    return from_vector(values, _labels(labels), similarity)


def from_pairs(pairs: Any, *, similarity: bool = False) -> Dissimilarities:
    """Dissimilarities from (label, label, value) triples, or from a mapping of pairs to values.

    >>> from_pairs({("A", "B"): 1, ("A", "C"): 2, ("C", "B"): 1.5})
    <Dissimilarities: 3 objects, list of pairs>
    """
    problem = "from_pairs takes (label, label, value) triples, or a mapping from (label, label) to a value"
    heading = ""
    if _is_frame(pairs):
        heading = clean("".join(_texts(pairs.columns[2:]))) if _are_names(pairs.columns) else ""
        pairs = zip(*(column.to_numpy() for _, column in pairs.items()), strict=True)
    elif hasattr(pairs, "items"):
        pairs = [(*_items(pair, problem), value) for pair, value in pairs.items()]
    triples = [_items(triple, problem) for triple in _items(pairs, problem)]
    if any(len(triple) != 3 for triple in triples):
        raise InputError(f"{problem}.")
    body = tuple(Row(number, _texts(triple)) for number, triple in enumerate(triples, 1))
    options = Options(similarity=similarity or (None if heading else False))
    layout = Layout(Cells([], noun="Pair"), options, body, names=("", "", heading), thousands="")
    return read_pairs(replace(layout, label_columns=(0, 1), value_columns=(2,)))


def from_points(
    points: Any,
    labels: Iterable[object] | None = None,
    *,
    metric: str = "euclidean",
    standardize: bool = False,
    columns: str | Sequence[str | int] | None = None,
    transpose: bool = False,
) -> Dissimilarities:
    """Dissimilarities between points: rows of coordinates, a frame, or a mapping from labels to coordinates.

    `columns` chooses the features, by name or by number from 1. A frame's index gives the labels, unless `labels`
    names a column. With `transpose`, the columns are the points, and the other arguments apply to the transposed table.

    >>> print(from_points({"A": (1, 1), "B": (1.5, 1.5)})["A", "B"])
    sqrt(2)/2
    """
    layout = _frame(points, transpose) if _is_frame(points) else _coordinates(points, transpose)
    _check_not_names(items_of(columns), layout.table.keys)
    _check_not_names([labels] if isinstance(labels, int) else [], layout.table.keys)
    label_column, source = None, "the index" if hasattr(points, "iloc") else "the keys"
    if isinstance(labels, int) or (isinstance(labels, str) and _names_a_column(labels, layout)):
        label_column, layout = labels, replace(layout, objects=None)
    elif labels is not None:
        source, layout = "as given", replace(layout, objects=tuple(labels_for(len(layout.body), _labels(labels))))
    options = Options(metric=metric, standardize=standardize, columns=columns, labels=label_column)
    layout = replace(layout, options=replace(options, labels="none") if layout.objects else options)
    roles = {"labels": source} if layout.objects else {}
    roles["header"] = "the columns' names" if any(layout.names) else ""
    if any(layout.names) or layout.table.categorical or label_column is not None:
        layout = find_roles(layout)
    else:
        layout = replace(layout, value_columns=tuple(layout.chosen_columns() or range(len(layout.names))))
    square = not options.columns and len(layout.value_columns) == len(layout.body)
    if square and is_distance_matrix([column.values.tolist() for column in layout.features]):
        raise InputError(
            "These points are square and symmetric, with a zero diagonal: a distance matrix, for from_matrix.",
            layout.choosing(layout.value_columns, "points"),
        )
    return stated(read_layout(find_marks(layout)), **layout.roles() | roles)


def _check_not_names(numbers: Sequence[str | int], keys: Sequence[object]) -> None:
    """Ask if pandas would take these numbers as the names of other columns."""
    are_names = all(not isinstance(number, str) and number in keys for number in numbers)
    if are_names and {keys.index(number) + 1 for number in numbers} != set(numbers):
        raise InputError(
            f"This frame's columns have numbers as names, so {numbers[0]} can mean a name or a place. For a place, "
            f"counted from 1, write '{numbers[0]}-{numbers[0]}'. For names, use frame[{list(numbers)}] or set_index."
        )


def _frame(frame: Any, transpose: bool) -> Layout:
    if transpose:  # A first column of text names the features.
        named = frame.size and frame.dtypes.iloc[0].kind == "O" and is_word(_text(frame.iloc[0, 0]))
        frame = (frame.set_index(frame.columns[0]) if named else frame).T
    names = _texts(frame.columns) if _are_names(frame.columns) else []
    layout = _layout([column.to_numpy() for _, column in frame.items()], names, frame.index)
    categorical = [place for place, kind in enumerate(frame.dtypes) if kind.name == "category"]
    return replace(layout, table=replace(layout.table, keys=list(frame.columns), categorical=categorical))


def _coordinates(points: Any, transpose: bool) -> Layout:
    """A bare number is a point on a line."""
    problem, keys = "from_points takes rows of coordinates", None
    if hasattr(points, "items") and not transpose:
        keys, points = points.keys(), [point for _, point in points.items()]
    if getattr(rows := _items(points, problem), "ndim", 1) == 2:
        return _layout(rows if transpose else rows.T, [], keys)
    rows = [_items(row, problem) if np.iterable(row) and not isinstance(row, str) else [row] for row in rows]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"Row {number} has {len(row)} coordinates, but row 1 has {len(rows[0])}.")
    return _layout(rows if transpose else list(zip(*rows, strict=True)), [], keys)


def _layout(columns: Sequence[Any], names: Sequence[str], index: Iterable[object] | None) -> Layout:
    """The rows hold only the cells that are text, since only those can have a fault or a mark to report."""
    if not len(columns):
        raise InputError("The points have no coordinates.")
    check_points_size(count := len(columns[0]), len(columns))
    names, cells = tuple(map(clean, names or [""] * len(columns))), list(map(_cells, columns))
    texts = zip(*([""] * count if isinstance(each, Stored) else each for each in cells), strict=True)
    body = tuple(Row(number, row) for number, row in enumerate(texts, 1))
    layout = Layout(Cells([], noun="Row", stored_numbers=True), Options(), body, names=names)
    return replace(layout, columns=tuple(map(Column, range(len(names)), names, cells)), objects=_labels(index))


def _names_a_column(text: str, layout: Layout) -> bool:
    """Otherwise it is a letter for each object, as "ABCD" is."""
    named = text.casefold() in map(str.casefold, layout.names) or bool(_RANGE.fullmatch(text))
    return named or (any(layout.names) and len(text) != len(layout.body))


def _is_frame(data: Any) -> bool:
    return hasattr(data, "iloc") and hasattr(data, "columns")


def _are_names(axis: Any) -> bool:
    """Whether a frame's rows or columns have labels other than pandas' own 0, 1, 2."""
    return list(axis) != list(range(len(axis)))


def _items(data: Any, problem: str) -> Any:
    """An array or a list. A sparse matrix is refused, since its gaps could be zeros or missing values."""
    if isinstance(data, str | bytes | Mapping | set) or not np.iterable(data) or hasattr(data, "toarray"):
        raise InputError(f"Cannot use this {type(data).__name__}: {problem}.")
    return np.asarray(data) if hasattr(data, "__array__") and not np.ma.is_masked(data) else list(data)


def _labels(labels: Iterable[object] | None) -> tuple[str, ...] | None:
    """Labels as text. A string gives one label for each character, as in "ABCD"."""
    if labels is not None and not isinstance(labels, Iterable):
        raise InputError("labels= takes one label for each object.")
    return None if labels is None else _texts(labels)


def _texts(cells: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(_text, cells))


def _text(cell: object) -> str:
    """A cell as it would be typed. NumPy prints a float32 with the digits that it has, so 1.1 stays 1.1."""
    if isinstance(cell, int | Fraction) and max(abs(cell.numerator), cell.denominator).bit_length() > 1000:
        raise InputError("A number is too long. Apart from 0, sizes run from 1e-50 to 1e50.")
    if isinstance(cell, bool | np.bool_):
        return "1" if cell else "0"
    return "" if cell is None else str(cell).strip().replace("\0", "\ufffd")


def _cells(items: Any) -> Sequence[str]:
    """Doubles and whole numbers stay in their array, unless one is out of range or too long for a float."""
    if isinstance(items, np.ndarray) and (items.dtype == float or items.dtype.kind in "iu") and items.ndim == 1:
        sizes, largest = abs(items + 0.0), LARGEST if items.dtype == float else 10**FLOAT_DIGITS
        if not ((sizes > largest) | ((sizes < SMALLEST) & (sizes > 0))).any():
            return Stored(items)
    return _texts(items)


def _values(row: Any, problem: str, noun: str) -> Values:
    """A row as numbers. `noun` is what a message calls a cell."""
    if getattr(items := _items(row, problem), "ndim", 1) != 1:
        raise InputError(f"{problem}.")
    return values_of(_cells(items), lambda place, fault: InputError(f"{noun} {place + 1}: {fault}"), thousands="")
