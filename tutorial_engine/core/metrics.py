"""Dissimilarities between points. One formula serves whole numbers, which are exact, and arrays of floats."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from math import hypot, sqrt
from operator import add, mul, ne, sub
from typing import Any

import numpy as np

from .budget import Check
from .coordinates import Coordinates, between_all
from .dissimilarities import Dissimilarities, Floats, Measure, Number, label_order
from .errors import InputError
from .exact import ZERO, Exact, exactly

METRICS = {
    "euclidean": "Euclidean",
    "sqeuclidean": "squared Euclidean",
    "manhattan": "Manhattan",
    "chebyshev": "Chebyshev",
    "hamming": "Hamming",
    "correlation": "correlation",
    "jaccard": "Jaccard",
    "braycurtis": "Bray-Curtis",
    "cosine": "cosine",
}
LENGTHS = ("euclidean", "sqeuclidean", "manhattan", "chebyshev")
"""The metrics that measure how far apart two points lie, as a picture of them would show."""

_EXACT_IN_A_FLOAT = 2**45  # With room to spare for the rounding of a root and its square.
_SMALL_TERMS = 2**25  # Two fractions with terms below this never round to the same float.
_WHY_NOT_STANDARDIZED = {"hamming": "only counts differences", "correlation": "already standardizes each row"}


def from_coordinates(
    labels: Sequence[str],
    rows: Sequence[Sequence[Number | str]],
    metric: str = "euclidean",
    *,
    standardize: bool = False,
    columns: Sequence[str] = (),
) -> Dissimilarities:
    """Dissimilarities from rows of equal length. Strings are categories, which only the Hamming metric takes."""
    if standardize and metric not in LENGTHS:
        reason = _WHY_NOT_STANDARDIZED.get(metric, "depends on where zero lies")
        raise InputError(f"The {METRICS[metric]} metric {reason}, so it cannot be used with standardized columns.")
    order, kinds = label_order(labels), set().union(*(map(type, row) for row in rows))
    names = [labels[i] for i in order]
    cells: list[Any] = [tuple(rows[i]) for i in order]
    if kinds - {float, str}:
        cells = [tuple(cell if isinstance(cell, str) else exactly(cell) for cell in row) for row in cells]
    width, plural = f"{len(cells[0])}{' standardized' * standardize}", "s" * (len(cells[0]) > 1)
    return Dissimilarities(
        labels=tuple(names),
        row_labels=tuple(labels),
        measure=_measure(Coordinates(cells), metric, names, standardize, columns),
        metric=metric,
        coordinates=None if standardize or str in kinds else cells,
        columns=tuple(columns),
        phrases=(f"points with {width} column{plural}", f"{METRICS[metric]} distance"),
        basis=f"{METRICS[metric]} distances on {width} variable{plural}",
    )


def _measure(
    points: Coordinates, metric: str, labels: Sequence[str], standardize: bool, columns: Sequence[str]
) -> "Metric":
    match metric:
        case "hamming":  # The share of columns in which two rows differ, as in SciPy.
            return _Share(_as_codes(points), metric)
        case "jaccard":  # Of the columns in which either row is not zero, the share in which the other is.
            return _Share(Coordinates((points.floats != 0).astype(float).tolist()), metric)
        case "braycurtis":  # The sum of |x - y| over the sum of |x + y|.
            _refuse_opposites(points, labels)
            return _Share(points, metric)
        case "cosine" | "correlation":
            return _angle(points, labels, centred=metric == "correlation")
    return _length(points, metric, standardize, columns)


@dataclass(frozen=True)
class Metric(Measure):
    points: Coordinates

    @abstractmethod
    def moved_by(self, changes: Floats) -> float:
        """About how far a dissimilarity can move, if two points move apart by so much in each column."""


def _total(metric: str, steps: Iterable[Any], larger: Callable[[Any, Any], Any] = np.maximum) -> Any:
    """A length, or for Euclidean distance its square, from its step along each axis."""
    if metric == "chebyshev":
        return reduce(larger, map(abs, steps))
    return reduce(add, map(abs, steps) if metric == "manhattan" else (step * step for step in steps))


@dataclass(frozen=True)
class _Length(Metric):
    metric: str

    def exact(self, i: int, j: int) -> Exact:
        total = _total(self.metric, map(sub, self.points.whole(i), self.points.whole(j)), larger=max)
        if self.metric == "euclidean":
            return Exact.root(total) / self.points.scale
        return Exact.of(total) / self._divisor

    def estimates(self, check: Check) -> Floats:
        def length(p: Any, q: Any) -> Any:
            total = _total(self.metric, map(sub, p, q)) / divisor
            return np.sqrt(total) if self.metric == "euclidean" else total

        points, divisor = (self.points.scaled, self._divisor) if self.faithful else (self._floats, 1)
        assert points is not None
        return between_all(points, length, check)

    def moved_by(self, changes: Floats) -> float:
        if self.metric == "sqeuclidean":
            return hypot(*changes) * (2 * hypot(*np.ptp(self._floats, axis=0)) + hypot(*changes))
        return hypot(*changes) if self.metric == "euclidean" else float(_total(self.metric, changes))

    @cached_property
    def faithful(self) -> bool:
        scaled = self.points.scaled
        return scaled is not None and bool(_total(self.metric, np.ptp(scaled, axis=0)) < _EXACT_IN_A_FLOAT)

    @property
    def error(self) -> float:
        """A float misses its decimal by half a unit in the last place, and each step of a formula adds as much."""
        sizes = abs(self.points.floats).max(axis=0)
        return 0.0 if self.faithful else self.moved_by((8 + len(sizes)) * np.spacing(sizes))

    @property
    def _floats(self) -> Floats:
        return self.points.floats

    @property
    def _divisor(self) -> int:
        return self.points.scale**2 if self.metric in ("euclidean", "sqeuclidean") else self.points.scale


class _Standardized(_Length):
    """Each column is divided by its sample standard deviation (divisor n - 1), as R's scale() does."""

    faithful = False

    def exact(self, i: int, j: int) -> Exact:
        columns = zip(self.points.whole(i), self.points.whole(j), self._variances, strict=True)
        squares = [(x - y) ** 2 / variance for x, y, variance in columns]
        if self.metric == "manhattan":
            return sum(map(Exact.root, squares), ZERO)
        if self.metric == "chebyshev":
            return Exact.root(max(squares))
        return Exact.root(sum(squares)) if self.metric == "euclidean" else Exact.of(sum(squares))

    def moved_by(self, changes: Floats) -> float:
        return super().moved_by(changes / self._deviations)

    @property
    def error(self) -> float:
        """A deviation is off by as much as a coordinate, and two points can be 2√n deviations apart."""
        return 4 * sqrt(len(self.points.rows)) * super().error

    @cached_property
    def _floats(self) -> Floats:
        return self.points.floats / self._deviations

    @cached_property
    def _deviations(self) -> Floats:
        return np.asarray(self.points.floats.std(axis=0, ddof=1))

    @cached_property
    def _variances(self) -> list[Fraction]:
        n = len(self.points.rows)
        columns = zip(*map(self.points.whole, range(n)), strict=True)
        return [Fraction(n * sum(map(mul, column, column)) - sum(column) ** 2, n * (n - 1)) for column in columns]


def _length(points: Coordinates, metric: str, standardize: bool, columns: Sequence[str]) -> Metric:
    points = points.near_the_origin(axis=0)
    if not standardize:
        return _Length(points, metric)
    for place in np.flatnonzero(~points.floats.any(axis=0)).tolist():
        name = repr(columns[place]) if columns else place + 1
        raise InputError(f"Column {name} is constant, so it cannot be standardized. Leave it out.")
    return _Standardized(points, metric)


@dataclass(frozen=True)
class _Share(Metric):
    """How much two rows differ, as a share of how much they could. It is 0 if they could not."""

    metric: str

    def exact(self, i: int, j: int) -> Exact:
        differ, could = self._parts(self.points.whole(i), self.points.whole(j))
        return Exact.of(differ) / (could or 1)

    def estimates(self, check: Check) -> Floats:
        def share(p: Any, q: Any) -> Any:
            differ, could = self._parts(p, q)
            return differ / np.maximum(could, 1e-200)

        table = between_all(self.points.floats if self.points.scaled is None else self.points.scaled, share, check)
        for i, j in () if self.faithful else np.argwhere(table > self._SURE_BELOW).tolist():
            check()
            table[i, j] = float(self.exact(i, j))
        return table

    def moved_by(self, changes: Floats) -> float:
        sizes = abs(self.points.floats).sum(axis=1)
        return float(changes.sum() / sizes[sizes > 0].min())

    @cached_property
    def faithful(self) -> bool:
        return self.points.scaled is not None and bool(2 * abs(self.points.scaled).sum(axis=1).max() < _SMALL_TERMS)

    _SURE_BELOW = 100
    """A larger share comes from values of opposite signs, whose sum has lost its digits."""

    @property
    def error(self) -> float:
        largest = self._SURE_BELOW if self.points.floats.min() < 0 else 2
        return 0.0 if self.faithful else largest**2 * (8 + len(self.points.rows[0])) * 2**-52

    def _parts(self, p: Any, q: Any) -> tuple[Any, Any]:
        if self.metric == "braycurtis":
            return _total("manhattan", map(sub, p, q)), _total("manhattan", map(add, p, q))
        could = len(p) if self.metric == "hamming" else sum(x + y > 0 for x, y in zip(p, q, strict=True))
        return sum(map(ne, p, q)), could


def _as_codes(points: Coordinates) -> Coordinates:
    columns = []
    for column in zip(*points.rows, strict=True):
        codes = {cell: float(code) for code, cell in enumerate(dict.fromkeys(column))}
        columns.append(map(codes.__getitem__, column))
    return Coordinates(list(zip(*columns, strict=True)))


def _refuse_opposites(points: Coordinates, labels: Sequence[str]) -> None:
    earlier: dict[Sequence[Number], str] = {}
    for point, label in zip(points.rows, labels, strict=True):
        if (opposite := tuple(-x for x in point)) in earlier:
            fault = "add up to zero in every column" if any(point) else "are both all zeros"
            raise InputError(
                f"Rows {earlier[opposite]!r} and {label!r} {fault}, so their Bray-Curtis distance is undefined."
            )
        earlier[point] = label


@dataclass(frozen=True)
class _Angle(Metric):
    """One minus the cosine of the angle between two rows. For centred rows, the cosine is Pearson's correlation."""

    centred: bool
    faithful = False

    def exact(self, i: int, j: int) -> Exact:
        p, q = self._whole(i), self._whole(j)
        dot, product = sum(map(mul, p, q)), sum(map(mul, p, p)) * sum(map(mul, q, q))
        return Exact.of(1) - Exact.root(product) * Fraction(dot, product)

    def estimates(self, check: Check) -> Floats:
        # For rows of length 1/√2, it is the square of their distance.
        rows = self._floats / (sqrt(2) * self.lengths[:, None])
        return between_all(rows, lambda p, q: _total("sqeuclidean", map(sub, p, q)), check)

    def moved_by(self, changes: Floats) -> float:
        return hypot(*changes) / float(self.lengths.min())

    @property
    def error(self) -> float:
        """As for any metric, but row by row, since each has its own scale."""
        rows = self.points.floats
        return float(4 * (8 + rows.shape[1]) * 2**-52 * (np.linalg.norm(rows, axis=1) / self.lengths).max())

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.linalg.norm(self._floats, axis=1))

    @cached_property
    def _floats(self) -> Floats:
        rows = self.points.floats
        return rows - rows.mean(axis=1, keepdims=True) if self.centred else rows

    def _whole(self, i: int) -> list[int]:
        row, total = self.points.whole(i), sum(self.points.whole(i))
        return [len(row) * x - total for x in row] if self.centred else row


def _angle(points: Coordinates, labels: Sequence[str], *, centred: bool) -> Metric:
    angle = _Angle(points.near_the_origin(axis=1) if centred else points, centred)
    for row in np.flatnonzero(angle.lengths == 0).tolist():
        fault = "constant, so its correlation" if centred else "all zeros, so its angle"
        raise InputError(f"Row {labels[row]!r} is {fault} with other rows is undefined.")
    return angle
