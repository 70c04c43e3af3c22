"""How tight some groups of objects are, and how far apart. The method page says what each measure bounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import hypot, inf

import numpy as np

from ..core.dissimilarities import Floats
from .pairs import Node, Objects, Solver

_ENTRIES_AT_ONCE = 1 << 16
_MAX_HULLS = 20
"""Each pair of groups takes a pass over their points, so this is for coarse partitions."""


@dataclass(frozen=True)
class Separation:
    """Measures of some groups, in the entries of the first table."""

    solver: Solver
    groups: list[Node]
    widest: float
    """The largest entry inside a group."""
    nearest: float
    """The smallest entry between two groups."""

    def inequalities(self) -> list[tuple[float, float]]:
        """What keeps the groups apart until each is complete: every (inside, across) must have inside < across.

        The last one bounds the merges themselves. The method page has the proofs.
        """
        match self.solver.setting.linkage:
            case "single" | "complete" | "average" | "weighted":
                return [(self.widest, self.nearest)]
            case "centroid" | "median":
                return [(self.widest, self._centres_apart())]
            case "ward":
                (largest_mean, scatter), apart = self._spread(), self._centres_apart()
                return [(2 * largest_mean, apart), (2 * scatter, min(group.size for group in self.groups) * apart)]
        return [(inf, 0)]  # No seal has been proved for any other linkage.

    def _centres_apart(self) -> float:
        """A bound on how near the centres of parts of different groups can come."""
        bound, data = self.nearest - self.widest, self.solver.setting.data
        if self.solver.linkage.squared and 1 < len(self.groups) <= _MAX_HULLS and data.coordinates:
            points = np.array(data.coordinates, float)
            hulls = [points[self.solver.objects(group.members)] for group in self.groups]
            return max(bound, min(_gap(a, b) for a, b in combinations(hulls, 2)) ** 2)
        return bound

    def _spread(self) -> tuple[float, float]:
        """The largest mean entry from an object to its own group, and a bound on the sum of squares between parts."""
        largest_mean = scatter = 0.0
        for group in (self.solver.objects(group.members) for group in self.groups if group.size > 1):
            means = np.hstack([rows.mean(axis=1) for rows in entries(self.solver, group, group)])
            largest_mean = max(largest_mean, means.max())
            # Half the norm of the group's entries, once the means of their rows and columns are taken out.
            blocks = entries(self.solver, group, group)
            centred = (rows - rows.mean(axis=1, keepdims=True) - means + means.mean() for rows in blocks)
            largest_mean, scatter = (
                max(largest_mean, means.max()),
                max(scatter, hypot(*map(np.linalg.norm, centred)) / 2),
            )
        return largest_mean, scatter


def _gap(a: Floats, b: Floats) -> float:
    """How far apart two groups of points lie along the line through their centroids, less a margin for rounding."""
    direction = b.mean(axis=0) - a.mean(axis=0)
    direction /= np.linalg.norm(direction) or 1
    margin = 1e-15 * len(direction) * (abs(a) + abs(b).max(axis=0)).sum(axis=1).max()
    return float(max((b @ direction).min() - (a @ direction).max() - margin, 0))


def entries(solver: Solver, objects: Objects, others: Objects) -> Iterator[Floats]:
    """Part of the first table, some rows at a time."""
    rows = 1 + _ENTRIES_AT_ONCE // (1 + len(others))
    for first in range(0, len(objects), rows):
        solver.clock.check()
        yield solver.table[objects[first : first + rows, None], others]
