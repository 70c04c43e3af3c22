"""One state of one history: the current clusters, and which pairs of them may merge next."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import inf
from typing import Any

import numpy as np

from .estimates import Estimates
from .pairs import Edge, Node, Objects, Solver, by_label

_PAIRS_KEPT = 5000
_NEARLY = 3
"""In tolerances. What ties with an eligible pair is no farther than this above the minimum."""


class Forest:
    """The current clusters. The slot of each is its first member."""

    def __init__(self, solver: Solver, merges: Iterable[Edge] = ()) -> None:
        """Each object in a cluster of its own, and then these merges."""
        self.solver, self.nodes = solver, dict(enumerate(solver.leaves))
        self.estimates = Estimates(solver.table.copy(), np.ones(len(solver.leaves)))
        self.merges: list[Edge] = []
        self.unions: list[Node] = []
        # No estimate in a row is below its floor. A floor is raised only when it is in the way.
        self._floors = self.estimates.values.min(axis=1)
        self._lowest: Edge | None = None
        self._last_lowest: Edge | None = None
        self._is_alone = False
        self._pairs: dict[tuple[Node, Node], Edge] = {}
        for pair in merges:
            self.merge(self.pair(pair.a.first, pair.b.first))

    def __len__(self) -> int:
        return len(self.nodes)

    def pair(self, i: int, j: int) -> Edge:
        """A tied pair is looked at again at every step, so it is kept, with any exact value that it has worked out."""
        nodes = self.nodes[i], self.nodes[j]
        if nodes not in self._pairs:
            if len(self._pairs) > _PAIRS_KEPT:
                self._pairs.clear()
            self._pairs[nodes] = Edge(self.solver, *nodes, self.estimates.values.item(i, j))
        return self._pairs[nodes]

    def pairs_among(self, group: Iterable[Node]) -> Iterator[Edge]:
        for a, b in combinations(group, 2):
            self.solver.clock.check()
            yield self.pair(a.first, b.first)

    def lowest(self) -> Edge:
        """A pair at the minimum dissimilarity."""
        if self._lowest is None:
            pair = self._lowest_in_floats()
            self._is_alone = np.count_nonzero(self._floors <= self.solver.reach(pair)) == 2
            self._lowest = pair if self._is_alone else min([pair, *self._could_be_lower(pair)])
        return self._lowest

    def eligible(self, order: Objects | None = None) -> Iterator[Edge]:
        """The pairs that tie with the minimum, in label order or in another order of the objects."""
        lowest = self.lowest()
        if self._is_alone:
            return iter([lowest])
        return (pair for pair in self._within(self.solver.reach(lowest), order) if pair.at_most(lowest, 1))

    def eligible_with(self, node: Node, tolerances: int = 1) -> Iterator[Edge]:
        """The eligible pairs that hold this cluster."""
        lowest = self.lowest()
        near = self._near(node.first, self.solver.reach(lowest, tolerances))
        pairs = (self.pair(node.first, other) for other in near)
        return (pair for pair in pairs if pair.at_most(lowest, tolerances))

    def nearly_eligible_with(self, node: Node) -> bool:
        """Whether some pair with this cluster is not eligible, but could tie with one that is."""
        return not all(pair.at_most(self.lowest(), 1) for pair in self.eligible_with(node, _NEARLY))

    def merge(self, pair: Edge) -> Node:
        """Replace two clusters with their union, and update the dissimilarities."""
        self.solver.clock.check()
        i, j = pair.a.first, pair.b.first
        self.nodes[i] = union = self.solver.union(pair, self.unions[-1] if self.unions else None)
        del self.nodes[j]
        row = self.estimates.of_union(self.solver.linkage, i, j)
        self.estimates.put(i, row, union.size)
        self.estimates.vacate(j)
        np.minimum(self._floors, row, out=self._floors)
        self._floors[i], self._floors[j] = row[row.argmin()], inf
        self._last_lowest, self._lowest = self._lowest, None
        self.merges.append(pair)
        self.unions.append(union)
        return union

    def _lowest_in_floats(self) -> Edge:
        while True:
            i = int(self._floors.argmin())
            row = self.estimates.row(i)
            j = int(row.argmin())
            if row[j] <= self._floors[i]:
                return self.pair(i, j)
            self._floors[i] = row[j]

    def _could_be_lower(self, pair: Edge) -> Iterable[Edge]:
        """The pairs that floats cannot part from the lowest estimate, less those that are known to be no lower."""
        solver, reach = self.solver, self.solver.reach(pair, tolerances=0)
        if solver.faithful and (solver.linkage.picks or not self.merges):
            return ()
        if pair.low <= 0 and (solver.monotone or solver.linkage.squared) and (pair.high == 0 or not pair.exact):
            return ()
        if self._last_lowest and pair.at_most(self._last_lowest):
            newest = self.unions[-1].first  # Every other pair was there a step ago.
            return () if solver.monotone else (self.pair(newest, other) for other in self._near(newest, reach))
        return self._within(reach)

    def _within(self, reach: float, order: Objects | None = None) -> Iterator[Edge]:
        done = set()
        for i in _chosen(self._floors <= reach, order):
            self.solver.clock.check()
            done.add(i)
            yield from (self.pair(i, j) for j in self._near(i, reach, order) if j not in done)

    def _near(self, slot: int, reach: float, order: Objects | None = None) -> list[int]:
        row = self.estimates.row(slot)
        if not (near := _chosen(row <= reach, order)):
            self._floors[slot] = row.min()
        return near


def _chosen(mask: Any, order: Objects | None) -> list[int]:
    slots: list[int] = (mask.nonzero()[0] if order is None else order[mask[order]]).tolist()
    return slots


def linked(pairs: Iterable[Edge]) -> list[tuple[Node, ...]]:
    """The groups of clusters that chains of these pairs link, each in label order."""
    return [tuple(sorted(group, key=by_label)) for group in connected((pair.a, pair.b) for pair in pairs)]


def connected(pairs: Iterable[tuple[Any, Any]]) -> list[list[Any]]:
    """The groups of things that chains of these pairs link."""
    groups: dict[Any, list[Any]] = {}
    for a, b in pairs:
        larger, smaller = sorted((groups.setdefault(a, [a]), groups.setdefault(b, [b])), key=len, reverse=True)
        if larger is not smaller:
            larger += smaller
            groups.update(dict.fromkeys(smaller, larger))
    return [group for thing, group in groups.items() if thing is group[0]]
