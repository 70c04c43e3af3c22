"""Similarities to dissimilarities: each is subtracted from the similarity of an object with itself."""

from collections.abc import Sequence
from decimal import Context, Decimal
from functools import lru_cache
from math import isclose, isnan

import numpy as np

from ..core.dissimilarities import Number
from ..core.errors import InputError
from ..core.exact import exactly
from .labels import quoted
from .numbers import FLOAT_DIGITS, Values, shown

_NOISE = 1e-6  # A computed diagonal can hold 0.9999999.
_EVERY_DIGIT = Context(prec=120)


def converted(square: Values, labels: Sequence[str]) -> tuple[Values, float]:
    """The dissimilarities, and the value from which each similarity was subtracted."""
    top = _top(square, labels)
    np.fill_diagonal(square, top)
    rows = [np.array([_difference(top, value) for value in row.tolist()]) for row in square]
    return np.array(rows), top


def _top(square: Values, labels: Sequence[str]) -> float:
    """The value on the diagonal. Without a diagonal it is 1, or 100 for values that pass 1."""
    diagonal = [(label, value) for label, value in zip(labels, square.diagonal(), strict=True) if not isnan(value)]
    if not diagonal:
        return 100.0 if (square[square == square] > 1 + _NOISE).any() else 1.0
    first, top = diagonal[0]
    for label, value in diagonal:
        if not isclose(value, top, rel_tol=_NOISE):
            raise InputError(
                f"Each object must be equally similar to itself, but the diagonal holds {shown(top)} for "
                f"{quoted(first)} and {shown(value)} for {quoted(label)}."
            )
    return float(round(top) if isclose(top, round(top), rel_tol=_NOISE) else max(value for _, value in diagonal))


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
