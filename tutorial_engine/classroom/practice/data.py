"""Data for practice problems, whose objects are always called by capital letters."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from string import ascii_uppercase

from ...core.dissimilarities import Dissimilarities, Number, from_triangle
from ...core.metrics import from_coordinates

_MAX_UNITS = 9999


def lettered_matrix(rows: Sequence[Sequence[Number]]) -> Dissimilarities:
    """The rows are those below the diagonal: B to A, then C to A and B, and so on."""
    return from_triangle(ascii_uppercase[: len(rows) + 1], [[], *rows])


def lettered_points(points: Sequence[Sequence[Number]]) -> Dissimilarities:
    return from_coordinates(ascii_uppercase[: len(points)], points, columns=("x", "y"))


def numbers_of(data: Dissimilarities) -> tuple[tuple[Fraction, ...], ...]:
    """What a student is given for each object: its coordinates, or its row of the matrix as far as the diagonal."""
    return data.points or tuple(
        tuple(data.exact(i, j).fraction or Fraction() for j in range(i)) for i in range(len(data))
    )


def fits_four_digits(data: Dissimilarities, factor: int = 1) -> bool:
    return factor * max(abs(number) for row in numbers_of(data) for number in row) <= _MAX_UNITS * unit_of(data)


def unit_of(data: Dissimilarities) -> Fraction:
    """The last decimal place that those numbers use: 1, 1/10 or 1/100. It is less if they need more places."""
    denominator = lcm(*(number.denominator for row in numbers_of(data) for number in row))
    return Fraction(1, next((power for power in (1, 10, 100) if power % denominator == 0), 100 * denominator))
