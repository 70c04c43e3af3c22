"""One level of the sweep: the merges at one height, and every way in which a group of clusters can make them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import comb, inf

from .forest import linked
from .pairs import Edge, Gap, Node, by_label
from .pool import Pool

Clusters = tuple[Node, ...]
"""Clusters that exist together, in label order."""

# Measured sizes, in bytes, for the memory limit.
_STAGE_BYTES, _MOVE_BYTES, _ESTIMATE_BYTES, POINTER_BYTES = 400, 64, 200, 8


class TooNarrow(Exception):
    """Under the tolerance, whether some pair is eligible depends on what happens elsewhere."""


@dataclass(eq=False, slots=True)
class Stage:
    """A state that a group can reach by merges of one level."""

    clusters: Clusters
    merges: tuple[Edge, ...] = ()
    """One way to get here."""
    newest: Node | None = None
    pairs: list[Edge] = field(default_factory=list)
    """The pairs of the level that remain. With none, the group has finished."""
    inverted: bool = False
    """Whether the minimum is below the level, so that no other group may merge until this one has."""
    moves: list[tuple[Edge, "Stage"]] = field(default_factory=list)
    """Each eligible pair, and where it leads."""

    def clusters_after(self, pair: Edge, union: Node) -> Clusters:
        return tuple(union if node is pair.a else node for node in self.clusters if node is not pair.b)


class Level:
    """The pairs up to `width` tolerances above the lowest.

    At width 1 they all tie with each other. A level must be clear of every higher pair, or else it is widened. Then
    its pairs are no longer independent, and `walk` follows the definition for all of them together.
    """

    def __init__(
        self, pool: Pool, lowest: Edge, width: int | None, cut: Gap | None, room: float, keep: Callable[[int], None]
    ) -> None:
        """With no width, the level holds every pair. None above the `cut` may merge.

        `room` is the most merges of one group that are worth following. `keep` is told of the bytes that are stored.
        """
        self.number, self.lowest, self.width = pool.levels_ended, lowest, width
        self._pool, self._cut, self._room, self._keep = pool, cut, room, keep
        self.solver = solver = lowest.solver
        # This many tolerances above the lowest pair is one tolerance above the top of the level.
        self._clear = 0 if width is None else width + 1 + width * solver.tolerance.relative
        self.reach = inf if width is None else solver.reach(lowest, float(self._clear))
        self.separable = solver.monotone and width == 1
        """Whether clusters that no chain of the level's pairs links can be left to merge apart."""
        self.cut_short = False
        """Whether some group had merges left when it ran out of room."""
        self._pairs_of: dict[Node, list[Edge]] = defaultdict(list)
        self._estimates: dict[tuple[Node, Node], float] = {}
        self._walks: dict[Clusters, list[Stage]] = {}

    def holds(self, pair: Edge) -> bool:
        if pair.estimate > self.reach or (self._cut and not pair.at_most(self._cut, 1)):
            return False
        if self.width is None or pair.at_most(self.lowest, self.width):
            return True
        if pair.at_most(self.lowest, self._clear):
            raise TooNarrow
        return False

    def begin(self, pairs: list[Edge]) -> None:
        """Take note of the pairs that exist before any merge."""
        for pair in pairs:
            self._pairs_of[pair.a].append(pair)

    def groups(self, clusters: Clusters) -> tuple[list[Clusters], Clusters]:
        """The groups that merge independently of each other, and the clusters that are left alone."""
        pairs = self._pairs_among(clusters)
        if not pairs:
            return [], clusters
        if not self.separable:
            return [clusters], ()
        groups = linked(pairs)
        merging = {node for group in groups for node in group}
        return groups, tuple(node for node in clusters if node not in merging)

    def walk(self, group: Clusters) -> list[Stage]:
        """Every stage that a group can reach, fewest merges first."""
        if group not in self._walks:
            self._walks[group] = list(self._stages(group))
        return self._walks[group]

    def is_clique(self, group: Clusters) -> bool:
        """Whether every pair ties at every step, and the order of the merges leaves no trace."""
        linkage, pairs = self.solver.linkage, self._pairs_among(group)
        if self.width != 1 or len(pairs) < comb(len(group), 2):
            return False
        if len(group) == 2:
            return True
        if not self.separable and not all(pair.equals(pairs[0]) for pair in pairs):
            return False
        if linkage.reducible:
            return linkage.depends_on == "members" or self._are_twins(group)
        return not pairs[0].exact and self._are_twins(group)

    def merge_whole(self, group: Clusters) -> Stage:
        """One way to the end for a group that ends as one cluster in every history. It takes first pairs by label."""
        partners = defaultdict(set)
        for pair in self._pairs_among(group):
            partners[pair.a].add(pair.b)
            partners[pair.b].add(pair.a)
        whole, merges, near, seen = group[0], [], partners[group[0]], {group[0]}
        while near:
            node = min(near, key=by_label)
            seen.add(node)
            near.remove(node)
            near |= partners[node] - seen
            merges.append(Edge(self.solver, whole, node, self._pool.estimate(whole, node)))
            whole = self._pool.union(merges[-1])
            self._pool.add(whole)
        return Stage((whole,), tuple(merges))

    def _stages(self, group: Clusters) -> Iterator[Stage]:
        layer = [Stage(group, pairs=self._pairs_among(group))]
        while layer:
            following: dict[Clusters, Stage] = {}
            for stage in layer:
                eligible = self._eligible(stage)
                yield stage
                if len(group) - len(stage.clusters) >= self._room:
                    self.cut_short = self.cut_short or bool(eligible)
                    continue
                for pair in eligible:
                    union = self._pool.union(pair, stage.newest)
                    clusters = stage.clusters_after(pair, union)
                    if clusters not in following:
                        following[clusters] = self._after(stage, pair, union, clusters)
                    stage.moves.append((pair, following[clusters]))
                self._keep(_MOVE_BYTES * len(eligible))
            layer = list(following.values())

    def _eligible(self, stage: Stage) -> list[Edge]:
        if self.separable or not stage.pairs:
            return stage.pairs
        minimum = min(stage.pairs)
        if self.width == 1 and minimum < self.lowest:
            if self.lowest.at_most(minimum, 1):
                raise TooNarrow
            stage.inverted = True
        return [pair for pair in stage.pairs if pair.at_most(minimum, 1)]

    def _after(self, stage: Stage, merged: Edge, union: Node, clusters: Clusters) -> Stage:
        a, b, known = merged.a, merged.b, len(self._estimates)
        pairs = [pair for pair in stage.pairs if not pair.members & union.members]
        for other in clusters:
            if other is union:
                continue
            if (union, other) not in self._estimates:
                ak, bk = self._estimate(a, other), self._estimate(b, other)
                estimate = float(self.solver.linkage.update(ak, bk, merged.estimate, a.size, b.size, other.size))
                self._estimates[union, other] = self._estimates[other, union] = estimate
            estimate = self._estimates[union, other]
            if estimate <= self.reach and self.holds(pair := Edge(self.solver, union, other, estimate)):
                pairs.append(pair)
        pairs.sort(key=_in_label_order)
        pointers, estimates = len(clusters) + len(pairs), len(self._estimates) - known
        self._keep(_STAGE_BYTES + pointers * POINTER_BYTES + estimates * _ESTIMATE_BYTES)
        return Stage(clusters, (*stage.merges, merged), union, pairs)

    def _estimate(self, a: Node, b: Node) -> float:
        return self._estimates[a, b] if (a, b) in self._estimates else self._pool.estimate(a, b)

    def _pairs_among(self, clusters: Clusters) -> list[Edge]:
        present = set(clusters)
        pairs = [pair for node in clusters for pair in self._pairs_of.get(node, ()) if pair.b in present]
        return sorted(pairs, key=_in_label_order)

    def _are_twins(self, group: Clusters) -> bool:
        """Whether the clusters of a group are all equally far from each cluster outside it."""
        for other in self._pool.outside(sum(node.members for node in group)):
            self.solver.clock.check()
            first, *rest = (Edge(self.solver, node, other, self._pool.estimate(node, other)) for node in group)
            if not all(pair.equals(first) for pair in rest):
                return False
        return True


def _in_label_order(pair: Edge) -> tuple[int, int]:
    return pair.a.first, pair.b.first


class Nudge(Level):
    """Under a tolerance, values can chain so that no level is clear of the next. Then the sweep moves by single merges.

    This is the first merge in the linked group that holds the lowest pair. The method page says why it may go first.
    """

    def __init__(self, pool: Pool, lowest: Edge, cut: Gap | None) -> None:
        super().__init__(pool, lowest, width=1, cut=cut, room=1, keep=lambda size_in_bytes: None)
        self.separable = False

    def holds(self, pair: Edge) -> bool:
        return pair.at_most(self.lowest, 1) and (self._cut is None or pair.at_most(self._cut, 1))

    def linked_to_lowest(self, pairs: list[Edge]) -> Clusters:
        if self.solver.linkage.picks == "smaller":  # These two end up together, whatever merges first.
            return self.lowest.a, self.lowest.b
        return next(group for group in linked(pairs) if self.lowest.a in group)

    def groups(self, clusters: Clusters) -> tuple[list[Clusters], Clusters]:
        if self.lowest.a not in clusters or self.lowest.b not in clusters:
            return [], clusters
        group = self.linked_to_lowest(self._pairs_among(clusters))
        return [group], tuple(node for node in clusters if node not in group)

    def walk(self, group: Clusters) -> list[Stage]:
        start = Stage(group)
        return [Stage(start.clusters_after(pair, self._pool.union(pair)), (pair,)) for pair in self._pairs_among(group)]
