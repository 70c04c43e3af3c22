"""Points in two forms: floats for many dissimilarities at once, and whole numbers for one exact dissimilarity."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import floor, lcm, log10
from typing import Any

import numpy as np

from .budget import Check
from .dissimilarities import Floats, Number
from .errors import InputError
from .exact import exactly

_MAX_SCALE = 10**120
_LARGEST_WHOLE = 2**50
"""Up to here, a float gives the whole number that it stands for, with room for the rounding of a product."""
_TILE = (64, 256)
"""So many pairs stay in the processor's cache while each column is added to them."""


@dataclass(frozen=True)
class Coordinates:
    """The rows hold only floats, which stand for the decimals that print them, or only fractions."""

    rows: Sequence[Sequence[Number]]
    _wholes: dict[int, list[int]] = field(default_factory=dict, compare=False)

    @cached_property
    def floats(self) -> Floats:
        return np.array(self.rows, float)

    @cached_property
    def scale(self) -> int:
        """A factor that makes every coordinate whole."""
        if not isinstance(self.rows[0][0], float):
            return _common_denominator({exactly(cell).denominator for row in self.rows for cell in row})
        sizes = abs(self.floats[self.floats != 0])
        for scale in (10**decimals for decimals in range(16)):
            if sizes.max(initial=0) * scale < _LARGEST_WHOLE and (np.round(sizes * scale) / scale == sizes).all():
                return int(scale)
        return int(10 ** max(17 - floor(log10(sizes.min())), 0))  # A float prints with 17 digits at most.

    @cached_property
    def scaled(self) -> Floats | None:
        """The whole numbers as floats, if they fit. Then their sums and differences are exact."""
        scaled = np.round(self.floats * float(self.scale))
        return scaled if abs(scaled).max() < _LARGEST_WHOLE else None

    def whole(self, i: int) -> list[int]:
        """One point, times the scale."""
        if i not in self._wholes:
            if self.scaled is None:
                self._wholes[i] = [int(exactly(cell) * self.scale) for cell in self.rows[i]]
            else:
                self._wholes[i] = self.scaled[i].astype(np.int64).tolist()
        return self._wholes[i]

    def near_the_origin(self, axis: int) -> "Coordinates":
        """Each column (axis 0) or row (axis 1) less its first value, if that saves the floats from losing digits."""
        if (np.ptp(self.floats, axis) > 1e-3 * abs(self.floats).max(axis)).all():
            return self
        wholes = np.array([self.whole(i) for i in range(len(self.rows))], object)
        return Coordinates([[Fraction(x, self.scale) for x in row] for row in wholes - wholes.take([0], axis)])


def _common_denominator(denominators: set[int]) -> int:
    scale = 1
    for denominator in denominators:
        if (scale := lcm(scale, denominator)) > _MAX_SCALE:
            raise InputError("The coordinates need a common denominator of over 120 digits. Write them as decimals.")
    return scale


def between_all(points: Floats, formula: Callable[[Any, Any], Any], check: Check) -> Floats:
    """A symmetric formula for two points, on every pair. Each coordinate reaches it as an array."""
    columns, table = points.T.copy(), np.empty((len(points), len(points)))
    for top in range(0, len(points), _TILE[0]):
        for left in range(0, top + 1, _TILE[1]):
            check()
            down, across = slice(top, top + _TILE[0]), slice(left, left + _TILE[1])
            table[down, across] = tile = formula(columns[:, down, None], columns[:, None, across])
            table[across, down] = tile.T
    return table
