"""Following one history to the end, and writing it down as plain data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from ..core.history import History
from ..core.labels import Cluster, Pair, Partition
from ..core.lineage import ESTIMATE_ERROR, Dissimilarity, Lineage
from ..core.setting import Where
from ..core.steps import MAX_PAIRS_LISTED, Merge, Tie
from .clock import check_memory
from .forest import Forest, linked
from .pairs import Edge, Gap, Node, Solver

Rule = Callable[[Forest], Edge]
"""A way to choose among the eligible pairs."""

_BYTES_PER_CLUSTER_SEEN = 70


class Survey(NamedTuple):
    """The ties at one step, as `Merge` describes them."""

    tie: Tie
    contested: bool
    first_eligible: tuple[Pair, ...]
    """Empty if the merge was the only one."""


@dataclass(frozen=True)
class Run:
    """A history as the search holds it. Labels would cost more than the merges did."""

    solver: Solver
    merges: list[Edge]
    unions: list[Node]
    surveys: list[Survey]

    def made_before(self, where: Where) -> int:
        """How many merges come before a cut."""
        if where.height is None:
            return len(self.solver.leaves) - (where.clusters or 1)
        height = Gap(self.solver, where.height)
        return len(list(takewhile(lambda pair: pair.at_most(height, 1), self.merges)))

    def clusters_after(self, steps: int) -> list[Node]:
        nodes = dict(enumerate(self.solver.leaves))
        for pair, union in zip(self.merges[:steps], self.unions, strict=False):
            nodes[pair.a.first] = union
            del nodes[pair.b.first]
        return list(nodes.values())

    def partition_after(self, steps: int) -> Partition:
        return tuple(map(self.solver.labels, self.clusters_after(steps)))

    def cut(self, where: Where) -> Partition:
        return self.partition_after(self.made_before(where))

    @cached_property
    def history(self) -> History:
        """The same as plain data. A run that surveyed no ties is followed again for them."""
        again = iter(self.merges)
        surveys = self.surveys or follow(self.solver, lambda forest: next(again)).surveys
        recorder, merges = Recorder(self.solver), []
        for pair, union, (tie, contested, eligible) in zip(self.merges, self.unions, surveys, strict=True):
            cluster = recorder.merge(pair, union)
            listed = eligible or (pair.labels,)
            merges.append(Merge(pair.labels, cluster, recorder.dissimilarity(pair), tie, contested, listed))
        return History(self.solver.setting, tuple(merges), recorder.lineage)


class Recorder:
    """Gives the merges of one run as labels, and as dissimilarities that can do without the search."""

    def __init__(self, solver: Solver) -> None:
        self.lineage, self._labels = Lineage(solver.setting), solver.labels
        self._numbers = {leaf: leaf.first for leaf in solver.leaves}

    def dissimilarity(self, pair: Edge) -> Dissimilarity:
        estimate = pair.value if pair.high - pair.low <= ESTIMATE_ERROR * pair.value else float(pair.exact)
        return Dissimilarity(estimate, self.lineage, (self._numbers[pair.a], self._numbers[pair.b]))

    def merge(self, pair: Edge, union: Node) -> Cluster:
        self._numbers[union] = self.lineage.join(self._numbers[pair.a], self._numbers[pair.b])
        return self._labels(union)


def first_pair(forest: Forest) -> Edge:
    """The rule where one history is needed: take the eligible pair that is first by sorted labels."""
    return next(forest.eligible())


def lower_first(forest: Forest, pairs: Iterator[Edge], height: Gap | None) -> Iterator[Edge]:
    """Under a tolerance, eligible pairs can lie on both sides of a cut's height. Those below it go first."""
    if height and forest.lowest().at_most(height, 1):
        return (pair for pair in pairs if pair.at_most(height, 1))
    return pairs


def follow(solver: Solver, rule: Rule, listed: int = MAX_PAIRS_LISTED, after: Sequence[Edge] = ()) -> Run:
    """Run a rule to the end. At each step, survey the ties as far as one pair more than `listed`, unless that is 0.

    The merges in `after` are made first, with no survey.
    """
    forest, surveys = Forest(solver, after), []
    while len(forest) > 1:
        pair = rule(forest)
        if listed:
            surveys.append(_survey(forest, pair, listed))
        forest.merge(pair)
    return Run(solver, forest.merges, forest.unions, surveys)


def every_history(solver: Solver, *, distinct_trees: bool = False) -> Iterator[History]:
    """The histories in label order, or only one for each dendrogram."""
    seen = set[object]()
    # Each branch that is still to come: the merges before its tie, and how many pairs there have had their turn.
    branches: list[tuple[list[Edge], int]] = [([], 0)]
    while branches:
        merges, taken = branches.pop()
        forest = Forest(solver, merges)
        while len(forest) > 1:
            pair, *another = islice(_one_group(forest) if distinct_trees else forest.eligible(), taken, taken + 2)
            if another:
                branches.append((forest.merges[:], taken + 1))
            forest.merge(pair)
            if distinct_trees and (branches or seen):
                reached = frozenset(union.members for union in forest.unions), frozenset(forest.nodes.values())
                if reached in seen:
                    break
                seen.add(reached)
                check_memory(len(seen) * len(solver.leaves) * _BYTES_PER_CLUSTER_SEEN)
            taken = 0
        else:
            yield Run(solver, forest.merges, forest.unions, []).history


def _one_group(forest: Forest) -> Iterator[Edge]:
    """Enough eligible pairs to reach every dendrogram: the other tied groups can take their turn later."""
    eligible = list(islice(forest.eligible(), MAX_PAIRS_LISTED + 1))
    if not forest.solver.monotone or len(eligible) > MAX_PAIRS_LISTED:
        return forest.eligible()
    group = next(group for group in linked(eligible) if eligible[0].a in group)
    if forest.solver.tolerance and any(forest.nearly_eligible_with(node) for node in group):
        return iter(eligible)
    return (pair for pair in eligible if pair.a in group)


def _survey(forest: Forest, chosen: Edge, listed: int) -> Survey:
    pairs, seen, overlap = [], 0, False
    for pair in forest.eligible():
        pairs.append(pair)
        if not overlap:
            overlap = bool(seen & pair.members)
            seen |= pair.members
        if overlap and len(pairs) > listed:
            break
    rivals = (islice(forest.eligible_with(node), 1, 2) for node in (chosen.a, chosen.b))
    tie: Tie = "overlapping" if overlap else "disjoint" if len(pairs) > 1 else "none"
    first = tuple(pair.labels for pair in pairs[: listed + 1]) if listed > 1 and tie != "none" else ()
    return Survey(tie, overlap and any(map(list, rivals)), first)
