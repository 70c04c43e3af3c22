"""The starting point of every clustering: labelled objects and the dissimilarity of each pair."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from .budget import Check
from .display import Displayable
from .errors import InputError
from .exact import Exact, exactly
from .labels import by_label
from .tolerance import EXACT, Tolerance

MAX_OBJECTS = 5000

Number = int | Fraction | float
"""A float stands for the decimal that prints it: 1.1 is 11/10."""
Floats = NDArray[np.float64]


class Measure(Protocol):
    """Where the values come from: a matrix, or points and a metric. Objects are numbered in label order."""

    def exact(self, i: int, j: int) -> Exact: ...

    def estimates(self, check: Check) -> Floats:
        """A new square array of floats, each good to a few units in its last place, plus `error`."""

    @property
    def error(self) -> float: ...

    @property
    def faithful(self) -> bool:
        """Whether two estimates are equal just when the exact values are."""


@dataclass(frozen=True, repr=False)
class Dissimilarities(Displayable):
    """Objects and their pairwise dissimilarities. `data["A", "B"]` is one exact value.

    Objects are numbered in label order, so nothing downstream can depend on the order of the rows.
    """

    labels: tuple[str, ...]
    """The labels, sorted. Digits sort by value: P2 comes before P10."""
    row_labels: tuple[str, ...]
    """The labels in the order in which they were given."""
    measure: Measure = field(hash=False)
    metric: str | None = None
    """The metric, if the objects are points."""
    coordinates: Sequence[Sequence[Number]] | None = field(default=None, hash=False)
    columns: tuple[str, ...] = ()
    """The names of the points' columns, if they have any."""
    phrases: tuple[str, ...] = ("matrix",)
    basis: str = "a dissimilarity matrix"
    """What the values are, as a paper would put it."""
    self_similarity: Exact | None = None
    """If the input held similarities, the value from which each was subtracted."""
    tolerance: Tolerance = EXACT
    """The default tolerance. It is exact, apart from a share of 1e-9 for doubles, whose last digits are noise."""
    precision: Tolerance = EXACT
    """How far apart two dissimilarities can be, and yet have been equal before the input was rounded."""
    notes: tuple[str, ...] = ()
    """Sentences on anything that was skipped or assumed in reading."""
    statement: str = ""
    """What the reader took as the header, the labels and the features, and the first and last object."""

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, pair: tuple[str, str]) -> Exact:
        return self.exact(self.index(pair[0]), self.index(pair[1]))

    def __repr__(self) -> str:
        return self.noted(f"<Dissimilarities: {self.description}>")

    def noted(self, text: str, *, with_statement: bool = True) -> str:
        """How a result prints itself: the text, the statement and each note, on lines of their own."""
        return "\n".join(filter(None, [text, self.statement if with_statement else "", *self.notes]))

    @property
    def read_as(self) -> str:
        """How the input was understood, such as "square matrix"."""
        return ", ".join(self.phrases)

    @property
    def description(self) -> str:
        """How the input was read: "4 objects, square matrix"."""
        return f"{len(self):,} objects, {self.read_as}"

    @cached_property
    def points(self) -> tuple[tuple[Fraction, ...], ...] | None:
        """The coordinates in label order, if they are numbers that the metric used as they stand."""
        return None if self.coordinates is None else tuple(tuple(map(exactly, row)) for row in self.coordinates)

    def index(self, label: str) -> int:
        """The place of a label in `labels`."""
        if label not in self.labels:
            raise InputError(f"There is no object labelled {label!r}.")
        return self.labels.index(label)

    def exact(self, i: int, j: int) -> Exact:
        """The dissimilarity of the objects at two places in `labels`."""
        return self.measure.exact(i, j)

    def rounded(self, decimals: int) -> "Dissimilarities":
        """The table that a book would print: each dissimilarity rounded to so many decimals."""
        if not 0 <= decimals <= 30:
            raise InputError(f"Cannot round to {decimals} decimals: give a number from 0 to 30.")
        places = "1 decimal" if decimals == 1 else f"{decimals} decimals"
        return replace(
            self,
            measure=_Rounded(self.measure, decimals),
            coordinates=None,
            tolerance=EXACT,
            precision=EXACT,
            phrases=(*self.phrases, f"rounded to {places}"),
            basis=f"{self.basis}, with the dissimilarities rounded to {places}",
        )


@dataclass(frozen=True)
class _Rounded:
    unrounded: Measure
    decimals: int
    faithful = False
    error = 0.0

    def exact(self, i: int, j: int) -> Exact:
        return Exact.of(self.unrounded.exact(i, j).rounded(self.decimals))

    def estimates(self, check: Check) -> Floats:
        table, scale, error = self.unrounded.estimates(check), 10.0**self.decimals, self.unrounded.error
        for i, row in enumerate(table):
            check()
            near_half = abs(row * scale % 1 - 0.5) <= (1e-9 * row + error) * scale
            row[:] = np.round(row * scale) / scale
            row[near_half] = [float(self.exact(i, j)) for j in np.flatnonzero(near_half).tolist()]
        return table


@dataclass(frozen=True)
class _Triangle:
    rows: Sequence[Sequence[Number]]
    row_of: Sequence[int]
    """For each object, its row."""
    error = 0.0

    def exact(self, i: int, j: int) -> Exact:
        column, row = sorted((self.row_of[i], self.row_of[j]))
        return Exact.of(0 if i == j else exactly(self.rows[row][column]))

    def estimates(self, check: Check) -> Floats:
        table = np.zeros((len(self.rows), len(self.rows)))
        for i, row in enumerate(self.rows):
            check()
            table[i, :i] = table[:i, i] = np.asarray(row, float)
        return table.take(self.row_of, axis=0).take(self.row_of, axis=1)

    @cached_property
    def faithful(self) -> bool:
        return all(isinstance(row, array) or set(map(type, row)) <= {float} for row in self.rows)


def from_triangle(labels: Sequence[str], rows: Sequence[Sequence[Number]]) -> Dissimilarities:
    """Dissimilarities from finite, non-negative numbers. `rows[i][j]` is read for each j < i, and nothing else."""
    order = label_order(labels)
    triangle = [row[:i] for i, row in enumerate(rows)]
    return Dissimilarities(tuple(labels[i] for i in order), tuple(labels), _Triangle(triangle, order))


def check_size(count: int) -> None:
    """Refuse a number of objects that cannot be clustered."""
    if count < 2:
        raise InputError(f"Clustering needs at least 2 objects, and the data hold {count}.")
    if count > MAX_OBJECTS:
        raise InputError(f"The data hold {count:,} objects. The limit is {MAX_OBJECTS:,}.")


def label_order(labels: Sequence[str]) -> list[int]:
    """The row numbers in the order of their labels, which are distinct."""
    return sorted(range(len(labels)), key=lambda row: by_label(labels[row]))
