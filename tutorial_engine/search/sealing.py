"""Groups so well separated that every history completes them first. Their inner ties cannot reach a later cut."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import inf
from typing import NamedTuple

import numpy as np

from ..core.setting import Where
from .histories import Run
from .pairs import FLOAT_ERROR, Edge, Node
from .separation import inequalities


@dataclass(frozen=True)
class Seal:
    """Merges of the reference history whose result may be taken for granted, as far as the cuts keep between bounds."""

    steps: frozenset[int]
    floor: float = -inf
    """Every history has made them by this height. No cut may come sooner."""
    roof: float = inf
    """Above this height it can matter how they were made. No cut may come later."""


class Extent(NamedTuple):
    """The cluster that a merge forms, measured in the entries of the first table."""

    seam: float
    """The smallest entry between its two parts."""
    widest: float
    """The largest entry inside it."""
    nearest: float
    """The smallest entry from it to the outside."""


class Sealing:
    """Finds seals among the clusters of one history. Floats suffice, since a doubtful seal is simply not used."""

    def __init__(self, reference: Run) -> None:
        self._solver, self._reference = reference.solver, reference
        self._remembers = self._solver.linkage.depends_on != "members"
        """If the linkage remembers how a cluster formed, nothing is known beyond the sealed cluster itself."""

    def certain_steps(self, where: Where) -> int:
        """How many merges before the cut are the same in every history, apart from their order."""
        # Under a reducible linkage, disjoint ties change only the order. The last merge of such a tie is not tied.
        disjoint_ties_are_harmless = self._solver.linkage.reducible and not self._solver.tolerance
        certain = 0
        for step, survey in enumerate(self._reference.surveys[: self._reference.made_before(where)], 1):
            if survey.tie == "none":
                certain = step
            elif survey.contested or not disjoint_ties_are_harmless:
                break
        return certain

    def seal(self, where: Where, below: float = inf, above: float = -inf) -> Seal:
        """A seal for this cut, whose floor is `below` one height, and whose roof is `above` another."""
        merges = self._reference.merges
        made = self._reference.made_before(where)
        if where.height is not None:
            below, above = float(where.height), self._limit(float(where.height))
        elif 0 < made < len(merges):
            below = min(below, merges[made].value * (1 - 10 * FLOAT_ERROR))
            above = max(above, self._limit(merges[made - 1].value))
        seal = self._partition(where, made, below, above)
        if self._solver.monotone:
            seal = self._with_groups(seal, made, below, above)
        return seal if seal.floor < seal.roof else self.seal(where, below, above=seal.floor)

    def _partition(self, where: Where, made: int, below: float, above: float) -> Seal:
        """The coarsest partition, up to the cut, through which every history passes."""
        widest = [0.0, *accumulate((extent.widest for extent in self._extents), max)]
        nearest = [*accumulate((extent.seam for extent in reversed(self._extents)), min, initial=inf)][::-1]
        certain = self.certain_steps(where)
        candidates = range(made, certain, -1)
        for steps in candidates[:1] if self._remembers else candidates:
            if widest[steps] >= nearest[steps]:
                continue
            bounds = inequalities(self._solver, self._reference.clusters_after(steps), widest[steps], nearest[steps])
            if all(self._limit(self._at_most(inside)) < self._at_least(across) for inside, across in bounds):
                inside, across = bounds[-1]
                roof = self._at_least(across) if self._remembers else inf
                if above < roof and (where.clusters or self._at_most(inside) <= below):
                    return Seal(frozenset(range(steps)), roof=roof)
        return Seal(frozenset(range(certain)))

    def _with_groups(self, seal: Seal, made: int, below: float, above: float) -> Seal:
        """Add the largest groups that hold a contested tie, and that nothing can reach before they are complete."""
        reference, contested = self._reference, set[Node]()
        for pair, union, survey in zip(reference.merges, reference.unions, reference.surveys, strict=True):
            if survey.contested or pair.a in contested or pair.b in contested:
                contested.add(union)
        steps, sealed, highest_floor, lowest_roof = set(seal.steps), 0, seal.floor, seal.roof
        for step in reversed(range(len(seal.steps), made)):
            cluster, (_, widest, nearest) = reference.unions[step], self._extents[step]
            if cluster in contested and widest < nearest and not cluster.members & sealed:
                inside, _ = inequalities(self._solver, [cluster], widest, nearest)[-1]
                floor, distance = self._limit(self._at_most(inside)), self._at_least(nearest)
                roof = distance if self._remembers else inf
                if floor < distance and self._limit(floor) < below and above < roof:
                    sealed |= cluster.members
                    highest_floor, lowest_roof = max(highest_floor, floor), min(lowest_roof, roof)
            if cluster.members & sealed:  # It is a sealed group, or a part of one.
                steps.add(step)
        return Seal(frozenset(steps), highest_floor, lowest_roof)

    @cached_property
    def _extents(self) -> list[Extent]:
        solver, reference, extents = self._solver, self._reference, {}
        # For each current cluster, its smallest and its largest entry to every object.
        rows = {leaf: (row, row) for leaf, row in zip(solver.leaves, solver.table, strict=True)}
        for pair, union in self._branch_by_branch():
            solver.clock.check()
            (low_a, high_a), (low_b, high_b) = rows.pop(pair.a), rows.pop(pair.b)
            rows[union] = low, high = np.minimum(low_a, low_b), np.maximum(high_a, high_b)
            seam, inside = low_a[solver.objects(pair.b.members)].min(), solver.objects(union.members)
            low[inside] = inf
            extents[union] = Extent(float(seam), float(high[inside].max()), float(low.min()))
        return [extents[union] for union in reference.unions]

    def _branch_by_branch(self) -> list[tuple[Edge, Node]]:
        """The merges in an order that leaves few unfinished clusters at any time, and so saves memory."""
        below: dict[Node, list[tuple[Edge, Node]]] = {}
        for pair, union in zip(self._reference.merges, self._reference.unions, strict=True):
            below[union] = [*below.pop(pair.a, ()), *below.pop(pair.b, ()), (pair, union)]
        return below[self._reference.unions[-1]]

    def _limit(self, height: float) -> float:
        return (height * (1 + self._solver.relative) + self._solver.absolute) * (1 + FLOAT_ERROR)

    def _at_most(self, entry: float) -> float:
        return self._solver.value(entry) * (1 + FLOAT_ERROR) + self._solver.blur

    def _at_least(self, entry: float) -> float:
        return self._solver.value(entry) * (1 - FLOAT_ERROR) - self._solver.blur
