"""The search: rise through the heights, and hold every possible state as a product of independent regions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, reduce
from itertools import chain, product
from math import inf
from operator import mul
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from .clock import check_memory
from .forest import Forest, connected, linked
from .level import POINTER_BYTES, Clusters, Level, Nudge, TooNarrow
from .pairs import Edge, Gap, Node, by_label
from .pool import Pool

_ALTERNATIVE_BYTES = 400
_WORK_PER_PAIR = 100
"""Looking at a pair takes about as long as making so many bytes."""


class Ways(Protocol):
    """What is remembered of the ways to reach a state. Independent parts multiply, and different ways add."""

    def __mul__(self, other: Self) -> Self: ...

    def __add__(self, other: Self) -> Self: ...


W = TypeVar("W", bound=Ways)
Alternatives = dict[Clusters, W]
"""Different partitions of the same objects."""
OfGroup = Callable[[Level, Clusters], Alternatives[W]]
"""What can become of one group of clusters at a level."""


class Region(Generic[W]):
    """Objects whose fate is independent of the rest. Most regions are one certain cluster."""

    def __init__(self, alternatives: Alternatives[W]) -> None:
        self.alternatives = alternatives
        self.nodes = dict.fromkeys(chain.from_iterable(alternatives))
        self.fewest, self.most = min(map(len, alternatives)), max(map(len, alternatives))
        self.size_in_bytes = len(alternatives) * (_ALTERNATIVE_BYTES + self.most * POINTER_BYTES)

    def can_hold(self, pair: Edge) -> bool:
        """Whether some alternative holds both clusters."""
        return not self._holders[pair.a].isdisjoint(self._holders[pair.b])

    @cached_property
    def _holders(self) -> dict[Node, set[int]]:
        holders = defaultdict(set)
        for number, clusters in enumerate(self.alternatives):
            for node in clusters:
                holders[node].add(number)
        return holders


class Rise(NamedTuple, Generic[W]):
    """A level, the regions that it joins, and how each join can end."""

    level: Level
    joins: list[list[Region[W]]]
    ends: list[Alternatives[W]]


class Sweep(Generic[W]):
    """After each level, the regions' product is the set of all cuts at that height.

    `one` is the way to do nothing. `meanwhile` is told of the work done, in bytes made, and may do other work.
    """

    def __init__(self, start: Forest, one: W, cut: Gap | None, meanwhile: Callable[[int], None]) -> None:
        self._solver, self._one, self._cut, self._meanwhile = start.solver, one, cut, meanwhile
        self._pool = Pool(start)
        self._region_at: dict[int, Region[W]] = {}
        self._bytes_in_regions = self._bytes_in_level = 0
        self.regions: dict[Region[W], None] = {}
        self.fewest = self.most = 0
        """How many clusters a possible state can have."""
        self.settled = one
        """The ways to have made all that is now certain."""
        for node in start.nodes.values():
            self._add(Region({(node,): one}))

    def next_level(self, ends: OfGroup[W], spare: float = 0, room: float = inf) -> Rise[W] | None:
        """Work out the next level, if there is one. It takes effect at `finish`.

        The order of the next `spare` merges is of no interest, and no more than `room` are worth following.
        """
        lowest = self._lowest()
        if lowest is None or (self._cut and not lowest.at_most(self._cut, 1)):
            return None
        width = None if self._solver.linkage.depends_on == "order" else 1
        while True:
            self._bytes_in_level = 0
            try:
                return self._rise(Level(self._pool, lowest, width, self._cut, room, self._keep), ends)
            except TooNarrow:
                if self._solver.linkage.reducible and (rise := self._nudge(lowest, ends, spare)):
                    return rise
                assert width
                width *= 2

    def finish(self, rise: Rise[W]) -> None:
        """Replace the joined regions with their ends. Clusters that all alternatives share become regions again."""
        before, after = set[Node](), set[Node]()
        for region in chain.from_iterable(rise.joins):
            before.update(region.nodes)
            self._remove(region)
        for alternatives in rise.ends:
            after.update(*alternatives)
            shared = set.intersection(*map(set, alternatives))
            for node in sorted(shared, key=by_label):
                self._add(Region({(node,): self._one}))
            doubtful = {tuple(n for n in clusters if n not in shared): ways for clusters, ways in alternatives.items()}
            if len(doubtful) == 1:
                self.settled *= doubtful[()]
            else:
                self._add(Region(doubtful))
        self._pool.end_level(before, after)

    def outcomes(self, level: Level, regions: Sequence[Region[W]], of_group: OfGroup[W]) -> Alternatives[W]:
        """All that can become of some joined regions."""
        outcomes: Alternatives[W] = {}
        of_group = cache(of_group)  # Many alternatives hold the same group.
        for before, ways in self.combined([region.alternatives for region in regions]):
            groups, left_alone = level.groups(before)
            self.gather([{left_alone: ways}, *(of_group(level, group) for group in groups)], into=outcomes)
        return outcomes

    def combined(self, factors: Sequence[Alternatives[W]]) -> Iterator[tuple[Clusters, W]]:
        """Each way to take one alternative from every factor."""
        for choice in product(*(factor.items() for factor in factors)):
            self._solver.clock.check()
            self._meanwhile(_ALTERNATIVE_BYTES)
            clusters = sorted(chain.from_iterable(clusters for clusters, _ in choice), key=by_label)
            yield tuple(clusters), reduce(mul, (ways for _, ways in choice))

    def gather(self, factors: Sequence[Alternatives[W]], into: Alternatives[W]) -> None:
        """Store each combination, and add up the ways to any that is there already."""
        for clusters, ways in self.combined(factors):
            if clusters in into:
                into[clusters] += ways
            else:
                into[clusters] = ways
                self._keep(_ALTERNATIVE_BYTES + len(clusters) * POINTER_BYTES)

    def _rise(self, level: Level, of_group: OfGroup[W]) -> Rise[W]:
        pairs = self._pairs_of(level)
        level.begin(pairs)
        joins = self._joins(level, pairs)
        while True:
            rise = Rise(level, joins, [self.outcomes(level, regions, of_group) for regions in joins])
            if self._solver.monotone or level.width is None:
                return rise
            # A cluster formed on the way may have come close to another region. Then the two are not independent.
            for union in self._pool.formed:
                self._pool.add(union)
            joins = self._joins(level, self._pairs_of(level))
            if set(map(frozenset, joins)) == set(map(frozenset, rise.joins)):
                return rise

    def _nudge(self, lowest: Edge, of_group: OfGroup[W], spare: float) -> Rise[W] | None:
        nudge = Nudge(self._pool, lowest, self._cut)
        pairs = self._pairs_of(nudge)
        if sum(len(group) - 1 for group in linked(pairs)) > spare:
            return None
        nudge.begin(pairs)
        regions = list(dict.fromkeys(self._region_at[node.first] for node in nudge.linked_to_lowest(pairs)))
        return Rise(nudge, [regions], [self.outcomes(nudge, regions, of_group)])

    def _joins(self, level: Level, pairs: list[Edge]) -> list[list[Region[W]]]:
        joins = connected((self._region_at[pair.a.first], self._region_at[pair.b.first]) for pair in pairs)
        return joins if level.width == 1 else [list(chain.from_iterable(joins))]

    def _lowest(self) -> Edge | None:
        pool, seen = self._pool, 0
        while not (some := next(filter(self._can_exist, pool.near[seen:]), None)):
            if (floor := pool.floor) == inf:
                return None
            seen = len(pool.near)
            pool.reach_to(floor)
        pool.reach_to(self._solver.reach(some, tolerances=0))
        return min(filter(self._can_exist, pool.near))

    def _pairs_of(self, level: Level) -> list[Edge]:
        self._pool.reach_to(level.reach)
        self._meanwhile(len(self._pool.near) * _WORK_PER_PAIR)
        return [pair for pair in self._pool.near if self._can_exist(pair) and level.holds(pair)]

    def _can_exist(self, pair: Edge) -> bool:
        region = self._region_at[pair.a.first]
        return region is not self._region_at[pair.b.first] or region.can_hold(pair)

    def _add(self, region: Region[W]) -> None:
        self.regions[region] = None
        self._region_at.update((node.first, region) for node in region.nodes)
        self.fewest += region.fewest
        self.most += region.most
        self._bytes_in_regions += region.size_in_bytes

    def _remove(self, region: Region[W]) -> None:
        del self.regions[region]
        self.fewest -= region.fewest
        self.most -= region.most
        self._bytes_in_regions -= region.size_in_bytes

    def _keep(self, size_in_bytes: int) -> None:
        self._bytes_in_level += size_in_bytes
        check_memory(self._bytes_in_regions + self._bytes_in_level)
        self._solver.clock.check()
        self._meanwhile(size_in_bytes)
