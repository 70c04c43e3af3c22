"""Rows of numbers, square or triangular, to checked dissimilarities. NaN stands for a blank."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from decimal import Context, Decimal
from functools import lru_cache, partial
from math import fabs, isclose, isnan, nan

import numpy as np

from ..core.dissimilarities import Dissimilarities, Number, from_triangle
from ..core.errors import Choice, InputError
from ..core.exact import Exact, exactly
from .labels import distinct, is_automatic, label_in, labels_for, quoted
from .layout import Layout
from .numbers import FLOAT_DIGITS, Values, shown, values_of
from .precision import Digits, digits_of, with_matrix_precision
from .shapes import has_diagonal, objects_for, staircase, trimmed, with_blank_diagonal

SQUARE = "square matrix"
SIMILARITIES = Choice("similarity", True, "similarities")
_TYPED_DIGITS = 4
"""With so few, a matrix that misses its zeros or its symmetry has a typo."""
_DIAGONAL_NOISE = 1e-6  # A computed diagonal can hold 0.9999999.
_EVERY_DIGIT = Context(prec=120)


def read_matrix(layout: Layout) -> Dissimilarities:
    places, labels, body = layout.value_columns, layout.objects, layout.body
    rows = [values_of(row.pick(places), partial(layout.fault, row), layout.thousands) for row in body]
    if labels and layout.label_columns and len(labels) > len(rows):  # A triangle may leave out its empty row.
        rows.insert(len(rows) if labels[0] == label_in(layout.body[0].cell(0)) else 0, np.empty(0))
    one_short = len(rows) > 2 and all(len(row) == len(rows) - 1 for row in rows)
    if one_short and layout.table.separator == " " and rows[0][0] > 0:
        rows = with_blank_diagonal(rows)
    return from_rows(rows, None if labels and is_automatic(labels) else labels, layout.options.similarity)


def from_rows(rows: list[Values], labels: Sequence[str] | None, similarity: bool | None) -> Dissimilarities:
    """Dissimilarities from a square or a triangle."""
    diagonal = False
    if step := staircase(rows):
        rows = list(map(trimmed, rows))
        if all(map(len, rows)):
            diagonal = has_diagonal(rows, step, similarity) if labels is None else len(labels) != len(rows) + 1
            if not diagonal:
                rows.insert(0 if step > 0 else len(rows), np.empty(0))
    labels = labels_for(count := len(rows), labels)
    square = np.full((count, count), nan, np.result_type(*{row.dtype for row in rows}))
    for i, row in enumerate(rows):
        square[i, count - len(row) if step < 0 else 0 :][: len(row)] = row[:count]
    if step:
        shape = f"{'lower' if step > 0 else 'upper'} triangle {'with' if diagonal else 'without'} diagonal"
    else:  # A triangle with a gap in it is no staircase, and knowing its side lets a message name the right cell.
        above, below = (np.triu(side == side, 1).any() for side in (square, square.T))
        shape = SQUARE if above and below else f"{'upper' if above else 'lower'} triangle"
    widest = int(np.argmax(list(map(len, rows))))
    if (width := len(rows[widest])) > count or (width < count and shape == SQUARE):
        raise InputError(
            f"A matrix of {count} objects needs {count} values in each row, or a triangle of them, "
            f"but row {quoted(labels[widest])} has {width}."
        )
    return from_square(square, labels, shape, similarity)


def from_vector(values: Values, labels: Sequence[str] | None, similarity: bool | None) -> Dissimilarities:
    """Dissimilarities from the upper triangle, row after row: AB, AC, AD, BC, BD, CD."""
    if not (count := objects_for(len(values))):
        raise InputError(
            f"A condensed vector holds one value for each pair, so 1, 3, 6, 10, ... values, but not {len(values):,}."
        )
    labels, square = labels_for(count, labels), np.full((count, count), nan, values.dtype)
    square[~np.tri(count, dtype=bool)] = values
    return from_square(square, labels, "condensed vector", similarity)


def from_square(square: Values, labels: Sequence[str], shape: str, similarity: bool | None) -> Dissimilarities:
    """Check the square, and keep its lower triangle. Only a square matrix needs each pair twice."""
    if similarity:
        square, top = _from_similarities(square, labels)
        conversion = f"similarities s read as {shown(top)} − s"
        try:
            data = replace(from_square(square, labels, shape, False), self_similarity=Exact.of(top))
        except InputError as error:
            raise InputError(f"{error.cause} That is with the {conversion}.") from None
        return replace(data, phrases=(shape, conversion), basis=f"a matrix of {conversion}")
    blank = square != square  # Only NaN differs from itself.
    if shape != SQUARE:
        square[blank] = square.T[blank]
        blank &= blank.T
    square[blank] = 0.0
    perfect = (square == square.T).all() and square.min() >= 0 and not square.diagonal().any()
    noise = 0 if perfect else _noise(digits_of(square))
    triangle, gaps = [], blank | blank.T
    for i in range(len(square)):
        if fabs(top := square[i, i]) > noise:
            choices = [SIMILARITIES] if square.max() <= 1.000001 * top else []
            raise InputError(f"The diagonal must be 0, but {_cell(labels, i, i)} holds {shown(top)}.", *choices)
        below, above = square[i, :i], square[:i, i].copy()
        lesser = np.minimum(below, above)
        faults = gaps[i, :i] | (lesser < -noise) | (abs(below - above) > noise)
        if faults.any():
            square[blank] = nan
            raise _fault(square, labels, i, int(faults.argmax()), shape, noise)
        triangle.append(np.where(lesser > 0, lesser, 0.0))
    rows = [row.tolist() if row.dtype == object else array("d", row.tobytes()) for row in triangle]
    data = replace(from_triangle(labels, rows), phrases=(shape,))
    return with_matrix_precision(data, digits_of(triangle), noise)


def _noise(digits: Digits) -> float:
    """How far a program's numbers may miss zero or their mirror images."""
    if digits.significant <= _TYPED_DIGITS:
        return 0
    # Small values may be what is left of 1 − s, and then they carry the noise of 1.
    return max(2 * digits.unit(1e-6), min(1e-6, digits.largest / 1000))


def _fault(square: Values, labels: Sequence[str], i: int, j: int, shape: str, noise: float) -> InputError:
    """Why a pair has no one value: its cells are blank, negative or unequal."""
    below, above, pair = square[i, j], square[j, i], f"The dissimilarity of {quoted(labels[j])} and {quoted(labels[i])}"
    if isnan(below) and isnan(above):
        one_case = distinct([label.lower() for label in labels])
        return InputError(f"{pair} is missing.{'' if one_case else ' Labels that differ in letter case are distinct.'}")
    if isnan(below) or isnan(above):
        return InputError(f"The value in {_cell(labels, i, j) if isnan(below) else _cell(labels, j, i)} is missing.")
    if (low := min(below, above)) < -noise:
        choices = [SIMILARITIES] if low >= -1.000001 else []  # It may be a correlation.
        return InputError(f"{pair} is {shown(low)}, and cannot be negative.", *choices)
    if shape != SQUARE:
        return InputError(f"{pair} is given twice, as {shown(above)} and as {shown(below)}.")
    cells = f"{_cell(labels, j, i)} holds {shown(above)}, but {_cell(labels, i, j)} holds {shown(below)}"
    hint = " If only one triangle is meant, leave the other blank." if low == 0 else ""
    return InputError(f"The matrix is not symmetric: {cells}.{hint}")


def _cell(labels: Sequence[str], row: int, column: int) -> str:
    return f"row {quoted(labels[row])}, column {quoted(labels[column])}"


def _from_similarities(square: Values, labels: Sequence[str]) -> tuple[Values, float]:
    """Each is subtracted from the similarity of an object with itself, which is given too."""
    top = _top(square, labels)
    np.fill_diagonal(square, top)
    rows = [np.array([_difference(top, value) for value in row.tolist()]) for row in square]
    return np.array(rows), top


def _top(square: Values, labels: Sequence[str]) -> float:
    """The value on the diagonal. Without a diagonal it is 1, or 100 for values that pass 1."""
    diagonal = [(label, value) for label, value in zip(labels, square.diagonal(), strict=True) if not isnan(value)]
    if not diagonal:
        return 100.0 if (square[square == square] > 1 + _DIAGONAL_NOISE).any() else 1.0
    first, top = diagonal[0]
    for label, value in diagonal:
        if not isclose(value, top, rel_tol=_DIAGONAL_NOISE):
            raise InputError(
                f"Each object must be equally similar to itself, but the diagonal holds {shown(top)} for "
                f"{quoted(first)} and {shown(value)} for {quoted(label)}."
            )
    nearly_whole = isclose(top, round(top), rel_tol=_DIAGONAL_NOISE)
    return float(round(top) if nearly_whole else max(value for _, value in diagonal))


@lru_cache(maxsize=1 << 14, typed=True)
def _difference(top: float, value: Number) -> Number:
    """Exact for typed numbers, so that 1 − 0.8 is 0.2."""
    if not isinstance(value, float):
        return exactly(top) - value
    exact = _EVERY_DIGIT.subtract(Decimal(repr(top)), Decimal(repr(value)))
    rounded = float(exact)
    if isnan(value) or len(repr(value)) > FLOAT_DIGITS or Decimal(repr(rounded)) == exact:
        return rounded
    return exactly(top) - exactly(value)
