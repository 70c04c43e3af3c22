"""One path from single objects to one cluster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile
from typing import TypeVar

from . import agglomerate
from .agglomerate import State
from .display import Displayable
from .dissimilarities import Number
from .exact import Exact
from .labels import Cluster, Pair, Partition
from .lineage import Lineage
from .setting import Setting, Where
from .steps import SMALL, Merge, Step

T = TypeVar("T")


@dataclass(frozen=True, repr=False)
class History(Displayable):
    """An ordered sequence of merges, each of an eligible pair."""

    setting: Setting
    merges: tuple[Merge, ...]
    """The merges, in order."""
    _lineage: Lineage = field(compare=False)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Each step, with its matrix, its eligible pairs and its updates."""
        return tuple(self.replay())

    @property
    def heights(self) -> list[Exact]:
        """The exact height of each merge, in order."""
        return [merge.height for merge in self.merges]

    @property
    def dendrogram(self) -> frozenset[Cluster]:
        """The clusters that the merges form. Histories that differ only in order have the same set."""
        return frozenset(merge.cluster for merge in self.merges)

    @property
    def nested(self) -> str:
        """The dendrogram in brackets, such as "((A, B), C)". The part that began to form first comes first."""
        return self.folded(str, lambda first, second: f"({first}, {second})")

    def folded(self, leaf: Callable[[str], T], join: Callable[[T, T], T]) -> T:
        """A value for the whole tree, built from one for each label, in the order of `nested`."""
        values: dict[Cluster, T] = {(label,): leaf(label) for label in self.setting.data.labels}
        began = dict.fromkeys(values, len(self.merges))
        for number, merge in enumerate(self.merges):
            first, second = sorted(merge.pair, key=lambda part: began[part])
            values[merge.cluster] = join(values.pop(first), values.pop(second))
            began[merge.cluster] = min(began[first], number)
        return values[self.merges[-1].cluster]

    def cut(self, *, clusters: int | None = None, height: Number | Exact | None = None) -> Partition:
        """The partition with so many clusters, or the one just before the first merge above a height."""
        merges = self.merges_before(clusters=clusters, height=height)
        return partition_after(self.setting, [(merge.pair, merge.cluster) for merge in merges])

    def merges_before(self, *, clusters: int | None = None, height: Number | Exact | None = None) -> tuple[Merge, ...]:
        """The merges that come before a cut."""
        where = Where.checked(len(self.setting.data), clusters, height)
        if (limit := where.height) is None:
            return self.merges[: len(self.setting.data) - (where.clusters or 1)]
        return tuple(takewhile(lambda merge: merge.dissimilarity.at_most(limit, self.setting.tolerance), self.merges))

    def between(self, a: Cluster, b: Cluster) -> Exact:
        """The dissimilarity of two separate clusters of this history."""
        return self._lineage.between(self._numbers[a], self._numbers[b])

    def replay(self) -> Iterator[Step]:
        """The steps one at a time, which takes less memory than `steps`."""
        states = self._worked_states() if len(self.setting.data) <= SMALL else self._states_on_demand()
        newest = None
        for number, (merge, (before, after)) in enumerate(zip(self.merges, pairwise(states), strict=True), 1):
            yield Step(number, merge, newest, before, after)
            newest = merge.cluster

    def __repr__(self) -> str:
        tree = self.nested if len(self.merges) < 30 else f"of {len(self.merges):,} merges"
        return self.setting.data.noted(f"<History {tree}>", with_statement=False)  # They come in long lists.

    def _worked_states(self) -> Iterator[State]:
        state = agglomerate.start(self.setting)
        yield state
        for merge in self.merges:
            state = agglomerate.merge(state, *merge.pair)
            yield state

    def _states_on_demand(self) -> Iterator[State]:
        clusters: list[Cluster] = [(label,) for label in self.setting.data.labels]
        yield State(self.setting, tuple(clusters), table := _TableOnDemand(self._lineage, self._numbers))
        for merge in self.merges:
            clusters[clusters.index(merge.pair[0])] = merge.cluster
            clusters.remove(merge.pair[1])
            yield State(self.setting, tuple(clusters), table)

    @cached_property
    def _numbers(self) -> dict[Cluster, int]:
        clusters = [*((label,) for label in self.setting.data.labels), *(merge.cluster for merge in self.merges)]
        return {cluster: number for number, cluster in enumerate(clusters)}


def first_to_hold(history: History, *labels: str) -> Merge:
    """The merge that brings some objects together. For two, its height is their cophenetic distance."""
    return next(merge for merge in history.merges if set(labels) <= set(merge.cluster))


def partition_after(setting: Setting, joins: Sequence[tuple[Sequence[Cluster], Cluster]]) -> Partition:
    """What is left once each list of parts has given way to its union."""
    by_first_member: dict[str, Cluster] = {label: (label,) for label in setting.data.labels}
    for (first, *others), union in joins:
        by_first_member[first[0]] = union
        for other in others:
            del by_first_member[other[0]]
    return tuple(by_first_member.values())


@dataclass(eq=False)
class _TableOnDemand(dict[Pair, Exact]):
    """A table too large to fill in, which works out the entries that are looked up."""

    lineage: Lineage
    numbers: dict[Cluster, int]

    def __missing__(self, pair: Pair) -> Exact:
        return self.lineage.entry(self.numbers[pair[0]], self.numbers[pair[1]])
