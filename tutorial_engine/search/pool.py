"""Every cluster that some possible state holds, and the lowest pairs of them."""

from math import inf

import numpy as np

from .clock import check_memory
from .forest import Forest
from .pairs import Edge, Node

_BYTES_PER_PAIR = 200


class Pool:
    """Clusters from different states may overlap. Then they are never paired."""

    def __init__(self, forest: Forest) -> None:
        self._solver = forest.solver
        self.formed: dict[Node, Edge] = {}
        """The clusters that the current level is the first to form, and a pair that gives each. Not all are added."""
        self.levels_ended = 0
        self.near: list[Edge] = []
        """The pairs that `reach_to` has found so far, as long as both of their clusters last."""
        self._nodes = dict(enumerate(forest.nodes.values()))
        self._slots = {node: slot for slot, node in self._nodes.items()}
        self._estimates, self._free = forest.estimates, list[int]()
        # A pair belongs to the row of its younger cluster. For each row: its cluster's turn of birth, and a floor.
        # The pairs below the floor are in `near`, and no others are.
        self._born, self._floors = np.arange(float(len(forest))), np.full(len(forest), -inf)
        self._births = len(forest)
        self._make_room(list(forest.nodes))

    def estimate(self, a: Node, b: Node) -> float:
        return float(self._estimates.values.item(self._slots[a], self._slots[b]))

    def outside(self, members: int) -> list[Node]:
        return [node for node in self._slots if not node.members & members]

    def union(self, pair: Edge, newest: Node | None = None) -> Node:
        """The cluster that a pair forms. It has no row until it is added."""
        union = self._solver.union(pair, newest)
        if union not in self._slots:
            self.formed.setdefault(union, pair)
        return union

    def add(self, node: Node) -> None:
        """Add a cluster from `formed`, after any of its parts that are missing. The parts stay."""
        waiting = [node]
        while waiting:
            union = waiting.pop()
            if union not in self._slots:
                pair = self.formed[union]
                if missing := [part for part in (pair.a, pair.b) if part not in self._slots]:
                    waiting += [union, *missing]
                else:
                    self._add_union(union, pair)

    def end_level(self, before: set[Node], after: set[Node]) -> None:
        """Replace the clusters that took part in a level with those that it left."""
        for node in sorted(after, key=lambda node: node.number):
            self.add(node)
        added = self.formed.keys() & self._slots.keys()
        for slot in sorted(map(self._slots.pop, (before | added) - after)):
            self._estimates.vacate(slot)
            self._born[slot] = self._floors[slot] = inf
            self._free.append(slot)
        self.near = [pair for pair in self.near if pair.a in self._slots and pair.b in self._slots]
        self.formed.clear()
        self.levels_ended += 1

    @property
    def floor(self) -> float:
        """No pair that is missing from `near` has a lower estimate."""
        return float(self._floors[self._floors.argmin()])

    def reach_to(self, limit: float) -> None:
        """Add every pair with an estimate up to this to `near`."""
        limit = min(limit, 1e300)
        for slot in (self._floors <= limit).nonzero()[0].tolist():
            self._solver.clock.check()
            row = np.where(self._born < self._born[slot], self._estimates.values[slot], inf)
            low = (row <= limit).nonzero()[0]
            for other, estimate in zip(low.tolist(), row[low].tolist(), strict=True):
                if estimate >= self._floors[slot]:
                    self.near.append(Edge(self._solver, self._nodes[slot], self._nodes[other], estimate))
            check_memory(len(self.near) * _BYTES_PER_PAIR)
            row[low] = inf
            self._floors[slot] = row[row.argmin()]

    def _add_union(self, union: Node, pair: Edge) -> None:
        self._solver.clock.check()
        if not self._free:
            self._make_room(list(range(len(self._born))))
        slot, i, j = self._free.pop(), self._slots[pair.a], self._slots[pair.b]
        row = self._estimates.of_union(self._solver.linkage, i, j)
        row[np.isinf(self._estimates.values[i] + self._estimates.values[j])] = inf
        self._estimates.put(slot, row, union.size)
        self._nodes[slot], self._slots[union] = union, slot
        self._born[slot], self._floors[slot] = self._births, -inf
        self._births += 1

    def _make_room(self, slots: list[int]) -> None:
        spare = 16 + len(slots) // 16
        check_memory(2 * self._estimates.values.itemsize * (len(slots) + spare) ** 2)
        self._estimates = self._estimates.moved(slots, spare)
        self._free = list(range(len(slots), len(slots) + spare))
        self._born, self._floors = np.pad([self._born, self._floors], ((0, 0), (0, spare)), constant_values=inf)
