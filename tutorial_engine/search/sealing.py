"""Groups so well separated that every history completes them first. Their inner ties cannot reach a later cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import inf

import numpy as np

from ..core.setting import Where
from .histories import Run
from .pairs import FLOAT_ERROR, Node
from .separation import Separation, entries


@dataclass(frozen=True)
class Seal:
    """Merges of the reference history whose result may be taken for granted, as far as the cuts keep between bounds."""

    steps: frozenset[int] = frozenset()
    floor: float = -inf
    """Every history has made them by this height. No cut may come sooner."""
    roof: float = inf
    """Above this height it can matter how they were made. No cut may come later."""

    def __or__(self, other: "Seal") -> "Seal":
        return Seal(self.steps | other.steps, max(self.floor, other.floor), min(self.roof, other.roof))


class Sealing:
    """Finds seals among the clusters of one history. Floats suffice, since a doubtful seal is simply not used."""

    def __init__(self, reference: Run) -> None:
        self._solver, self._reference = reference.solver, reference
        self._step_of = {union: step for step, union in enumerate(reference.unions)}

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
        seal = Seal(frozenset(range(self.certain_steps(where))))
        merges = self._reference.merges
        made = self._reference.made_before(where)
        if where.height is not None:
            below, above = float(where.height), self._limit(float(where.height))
        elif 0 < made < len(merges):
            below = min(below, merges[made].value * (1 - 10 * FLOAT_ERROR))
            above = max(above, self._limit(merges[made - 1].value))
        seal |= self._partition(where, range(made, len(seal.steps), -1), below, above)
        if self._solver.monotone:
            for group in self._groups(seal.steps, made, below, above):
                seal |= group
        return seal if seal.floor < seal.roof else self.seal(where, below, above=seal.floor)

    def _partition(self, where: Where, candidates: range, below: float, above: float) -> Seal:
        """The coarsest partition, after one of these numbers of steps, through which every history passes."""
        linkage = self._solver.linkage
        widest = [0.0, *accumulate((farthest for _, farthest in self._spans), max)]
        nearest = [*accumulate((closest for closest, _ in reversed(self._spans)), min, initial=inf)][::-1]
        # If the linkage remembers how a cluster formed, nothing is known beyond the partition itself.
        remembers = linkage.depends_on != "members"
        for steps in candidates[:1] if remembers else candidates:
            if widest[steps] >= nearest[steps]:
                continue
            groups = self._reference.clusters_after(steps)
            inequalities = Separation(self._solver, groups, widest[steps], nearest[steps]).inequalities()
            if all(self._limit(self._at_most(inside)) < self._at_least(across) for inside, across in inequalities):
                inside, across = inequalities[-1]
                roof = self._at_least(across) if remembers else inf
                if above < roof and (where.clusters or self._at_most(inside) <= below):
                    return Seal(frozenset(range(steps)), roof=roof)
        return Seal()

    def _groups(self, sealed: frozenset[int], made: int, below: float, above: float) -> Iterator[Seal]:
        """The largest groups that hold a contested tie, and that nothing outside can reach before they are complete."""
        linkage, merges = self._solver.linkage, self._reference.merges
        widest: list[float] = []
        contested: list[bool] = []
        for survey, (_, farthest) in zip(self._reference.surveys, self._spans, strict=True):
            parts = self._parts(len(widest))
            widest.append(max([farthest, *(widest[part] for part in parts)]))
            contested.append(survey.contested or any(contested[part] for part in parts))
        remembers = linkage.depends_on != "members"
        waiting = [len(merges) - 1]
        while waiting:
            step = waiting.pop()
            if step in sealed or not contested[step]:
                continue
            cluster = self._reference.unions[step]
            if step < made and (nearest := self._isolation(cluster, farther_than=widest[step])):
                inside, _ = Separation(self._solver, [cluster], widest[step], nearest).inequalities()[-1]
                floor, distance = self._limit(self._at_most(inside)), self._at_least(nearest)
                roof = distance if remembers else inf
                if floor < distance and self._limit(floor) < below and above < roof:
                    yield Seal(frozenset(self._steps_inside(step)), floor, roof)
                    continue
            waiting += self._parts(step)

    @cached_property
    def _spans(self) -> list[tuple[float, float]]:
        """For each merge, the smallest and the largest entry between an object of one part and one of the other."""
        objects = {leaf: np.array([leaf.first]) for leaf in self._solver.leaves}
        spans = []
        for pair, union in zip(self._reference.merges, self._reference.unions, strict=True):
            parts = sorted((objects.pop(pair.a), objects.pop(pair.b)), key=len)
            objects[union] = np.concatenate(parts)
            lows, highs = zip(*((rows.min(), rows.max()) for rows in entries(self._solver, *parts)), strict=True)
            spans.append((float(min(lows)), float(max(highs))))
        return spans

    def _isolation(self, cluster: Node, farther_than: float) -> float | None:
        """The smallest entry from a cluster's objects to the others, unless it is too small."""
        objects, everything, nearest = self._solver.objects, self._reference.unions[-1].members, inf
        for rows in entries(self._solver, objects(cluster.members), objects(everything - cluster.members)):
            if (nearest := float(rows.min(initial=nearest))) <= farther_than:
                return None
        return nearest

    def _parts(self, step: int) -> list[int]:
        pair = self._reference.merges[step]
        return [self._step_of[part] for part in (pair.a, pair.b) if part.size > 1]

    def _steps_inside(self, step: int) -> list[int]:
        steps = [step]
        for inner in steps:
            steps += self._parts(inner)
        return steps

    def _limit(self, height: float) -> float:
        return (height * (1 + self._solver.relative) + self._solver.absolute) * (1 + FLOAT_ERROR)

    def _at_most(self, entry: float) -> float:
        return self._solver.value(entry) * (1 + FLOAT_ERROR) + self._solver.blur

    def _at_least(self, entry: float) -> float:
        return self._solver.value(entry) * (1 - FLOAT_ERROR) - self._solver.blur
