"""How precise the input is. Nobody can tell from the digits whether 1.41 was rounded, so nothing here guesses.

Whole numbers, fractions and values with one decimal are exact. Anything longer may be off in its last digit. Too
generous a figure only weakens "unique" to "unique as written", so it can be crude.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np

from ..core.dissimilarities import Dissimilarities, Floats, Number
from ..core.metrics import Metric
from ..core.tolerance import EXACT, Tolerance
from .numbers import FLOAT_DIGITS, Values

NOISE_OF_DOUBLES = Tolerance(relative=1e-9)
_UNITS = 3
_SINGLE_PRECISION = 2**-23
_MATRIX_PRECISION = 1e-5
"""A matrix may come from single-precision points that lay a hundred times farther from the origin than apart."""


@dataclass(frozen=True)
class Digits:
    """Of those values that have two decimals or more."""

    significant: int = 0
    largest: float = 0

    def unit(self, finest: float = 0) -> float:
        """One in the last digit of the largest value, but no less than that share of it."""
        if not self.largest:
            return 0
        return max(10.0 ** (floor(log10(self.largest)) + 1 - self.significant), finest * self.largest)


def digits_of(rows: Iterable[Values]) -> Digits:
    significant, largest = 0, 0.0
    for row in rows:
        sizes = abs(np.asarray(row if row.dtype == float else list(filter(_is_a_decimal, row)), float))
        sizes = sizes[(sizes > np.floor(sizes)) & (np.round(sizes, 1) != sizes)]
        largest = float(sizes.max(initial=largest))
        for some in (sizes[:8], sizes):  # The first few seldom leave much to do.
            while some.size and significant < FLOAT_DIGITS and not _have_digits(some, significant):
                significant += 1
    return Digits(significant, largest)


def _is_a_decimal(value: Number) -> bool:
    """A decimal is held as a fraction only if it is too long for a float."""
    return isinstance(value, float) or (value.denominator > 10**9 and 10**120 % value.denominator == 0)


def _have_digits(sizes: Floats, significant: int) -> bool:
    scale = 10 ** (significant - 1 - np.floor(np.log10(sizes)))
    return bool((np.round(sizes * scale) / scale == sizes).all())


def with_matrix_precision(data: Dissimilarities, digits: Digits, noise: float) -> Dissimilarities:
    """`noise` is how far the matrix misses its zeros or its symmetry."""
    return _known_to(data, max(digits.unit(_MATRIX_PRECISION), noise), [digits])


def with_points_precision(data: Dissimilarities, columns: Sequence[Values]) -> Dissimilarities:
    if data.metric in ("hamming", "jaccard"):  # These only ask whether values are equal.
        return data
    assert isinstance(data.measure, Metric)
    digits = [digits_of([column]) for column in columns]
    return _known_to(data, data.measure.moved_by(np.array([each.unit(_SINGLE_PRECISION) for each in digits])), digits)


def _known_to(data: Dissimilarities, unit: float, digits: list[Digits]) -> Dissimilarities:
    doubles = any(each.significant == FLOAT_DIGITS for each in digits)
    precision = Tolerance(float(f"{_UNITS * unit:.2g}"))
    return replace(data, tolerance=NOISE_OF_DOUBLES if doubles else EXACT, precision=precision)
