"""How tight some groups of objects are, and how far apart. The method page says what each measure bounds."""

from collections.abc import Iterator
from itertools import combinations
from math import hypot, inf

import numpy as np

from ..core.dissimilarities import Floats
from .pairs import Node, Objects, Solver

_ENTRIES_AT_ONCE = 1 << 16
_MAX_HULLS = 20
"""Each pair of groups takes a pass over their points, so this is for coarse partitions."""


def inequalities(solver: Solver, groups: list[Node], widest: float, nearest: float) -> list[tuple[float, float]]:
    """What keeps some groups apart until each is complete: every (inside, across) must have inside < across.

    The last one bounds the merges themselves. All are in the entries of the first table, where `widest` is the largest
    inside a group, and `nearest` is the smallest between two groups. The method page has the proofs.
    """
    match solver.setting.linkage:
        case "single" | "complete" | "average" | "weighted":
            return [(widest, nearest)]
        case "centroid" | "median":
            return [(widest, _centres_apart(solver, groups, nearest - widest))]
        case "ward":
            (largest_mean, scatter), apart = _spread(solver, groups), _centres_apart(solver, groups, nearest - widest)
            return [(2 * largest_mean, apart), (2 * scatter, min(group.size for group in groups) * apart)]
    return [(inf, 0)]  # No seal has been proved for any other linkage.


def _centres_apart(solver: Solver, groups: list[Node], bound: float) -> float:
    """How near the centres of parts of different groups can come. Points may give more than a matrix's `bound`."""
    if solver.linkage.squared and 1 < len(groups) <= _MAX_HULLS and solver.setting.data.coordinates:
        points = np.array(solver.setting.data.coordinates, float)
        hulls = [points[solver.objects(group.members)] for group in groups]
        return max(bound, min(_gap(a, b) for a, b in combinations(hulls, 2)) ** 2)
    return bound


def _spread(solver: Solver, groups: list[Node]) -> tuple[float, float]:
    """The largest mean entry from an object to its own group, and a bound on the sum of squares between parts."""
    largest_mean = scatter = 0.0
    for group in (solver.objects(group.members) for group in groups if group.size > 1):
        means = np.hstack([rows.mean(axis=1) for rows in _entries(solver, group)])
        largest_mean = max(largest_mean, means.max())
        # Half the norm of the group's entries, once the means of their rows and columns are taken out.
        centred = (rows - rows.mean(axis=1, keepdims=True) - means + means.mean() for rows in _entries(solver, group))
        scatter = max(scatter, hypot(*map(np.linalg.norm, centred)) / 2)
    return largest_mean, scatter


def _gap(a: Floats, b: Floats) -> float:
    """How far apart two groups of points lie along the line through their centroids, less a margin for rounding."""
    direction = b.mean(axis=0) - a.mean(axis=0)
    direction /= np.linalg.norm(direction) or 1
    margin = 1e-15 * len(direction) * (abs(a) + abs(b).max(axis=0)).sum(axis=1).max()
    return float(max((b @ direction).min() - (a @ direction).max() - margin, 0))


def _entries(solver: Solver, group: Objects) -> Iterator[Floats]:
    """A group's part of the first table, some rows at a time."""
    for rows in np.array_split(group, 1 + len(group) ** 2 // _ENTRIES_AT_ONCE):
        solver.clock.check()
        yield solver.table[rows[:, None], group]
