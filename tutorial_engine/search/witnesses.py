"""Histories made to order. Two with different cuts prove "not unique"."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

import numpy as np

from ..core.setting import Where
from ..core.steps import MAX_PAIRS_LISTED
from .forest import Forest
from .histories import Run, follow, lower_first
from .pairs import Edge, Gap, Objects, Solver

Departure = tuple[int, Edge, Edge]
"""A step, the pair that a history merges there, and the pair that is the usual choice."""


class Witnesses:
    """`reference` makes the usual choice at each tie, and the others depart from it.

    That is the first pair by label or, with `closest`, the one that is closest as written.
    """

    def __init__(self, solver: Solver, height: Gap | None, *, closest: bool = False) -> None:
        self._solver, self._height, self._closest, self._random = solver, height, closest, Random(0)
        self.reference = follow(solver, self._usual, listed=1 if closest else MAX_PAIRS_LISTED)

    def at_random(self) -> Run:
        """A history that takes the first pair at each tie, once the objects are in a seeded random order."""
        order = np.argsort([self._random.random() for _ in self._solver.leaves])
        return follow(self._solver, lambda forest: next(self._choices(forest, order)), listed=0)

    def making(self, merges: Sequence[Edge]) -> Run:
        """A history that makes these merges, and then the usual choices."""
        if not self._solver.monotone:
            return self._beginning(merges)
        # Each can be made as soon as it is eligible. The usual order keeps the history close to the reference.
        wanted = {(pair.a, pair.b) for pair in merges}

        def choose(forest: Forest) -> Edge:
            if len(forest.merges) < len(merges):
                return next(pair for pair in self._choices(forest) if (pair.a, pair.b) in wanted)
            return self._usual(forest)

        return follow(self._solver, choose, listed=0)

    def sharpened(self, other: Run, where: Where) -> tuple[Run, Run, list[Departure]]:
        """Bisect for two histories that differ in one choice alone, and so show a tie that decides the cut.

        The departures are those of the second history. The last of them is that choice.
        """
        merges, departures = other.merges, self._departures(other.merges[: other.made_before(where)])
        same, usual = self.reference, self.reference.cut(where)
        low, high = -1, len(departures) - 1
        while high - low > 1:
            middle = (low + high) // 2
            run = self._beginning(merges[: departures[middle][0] + 1])
            if run.cut(where) == usual:
                low, same = middle, run
            else:
                high, other = middle, run
        return same, other, departures[: high + 1]

    def _departures(self, merges: Sequence[Edge]) -> list[Departure]:
        forest, departures = Forest(self._solver), []
        for step, pair in enumerate(merges):
            if (usual := self._usual(forest)).members != pair.members:
                departures.append((step, pair, usual))
            forest.merge(pair)
        return departures

    def _beginning(self, merges: Sequence[Edge]) -> Run:
        return follow(self._solver, self._usual, listed=0, after=merges)

    def _usual(self, forest: Forest) -> Edge:
        return next(self._choices(forest))

    def _choices(self, forest: Forest, order: Objects | None = None) -> Iterator[Edge]:
        pairs = forest.eligible(order)
        if self._closest and order is None:
            pairs = chain([forest.lowest()], pairs)
        return lower_first(forest, pairs, self._height)
