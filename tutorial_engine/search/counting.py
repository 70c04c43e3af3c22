"""Counting histories and dendrograms without listing them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, prod

from ..core.verdict import Count
from .clock import STOPS, check_memory, reason_for
from .forest import Forest
from .histories import first_pair, follow
from .level import Clusters, Level, Stage
from .pairs import Node, Solver
from .sweep import Alternatives, Rise, Sweep

_BYTES_PER_CLUSTER_FORMED = 80


@dataclass(frozen=True)
class Tally:
    """The histories and the trees that lead to one state."""

    histories: Counter[int]
    """By how many turns they take at the current level. A merge and the inversions that follow it are one turn."""
    trees: int = 1

    def __mul__(self, other: "Tally") -> "Tally":
        """Independent groups take their turns in any order."""
        histories = Counter[int]()
        for mine, my_count in self.histories.items():
            for theirs, their_count in other.histories.items():
                histories[mine + theirs] += my_count * their_count * comb(mine + theirs, mine)
        return Tally(histories, self.trees * other.trees)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.histories + other.histories, self.trees + other.trees)

    def closed(self) -> "Tally":
        """The same, once the level is over."""
        return Tally(Counter({0: self.histories.total()}), self.trees)


def count(solver: Solver) -> Count:
    histories = dendrograms = 1
    try:
        surveys = follow(solver, first_pair, listed=1).surveys
        # Another pair at a tie starts another history. If it takes one of the same clusters, the tree differs too.
        histories += sum(survey.tie != "none" for survey in surveys)
        dendrograms += sum(survey.contested for survey in surveys)
        for so_far in _tallies(solver) if histories > 1 else ():
            histories, dendrograms = max(histories, so_far.histories.total()), max(dendrograms, so_far.trees)
        return Count(solver.setting, histories, dendrograms, None)
    except STOPS as error:
        return Count(solver.setting, histories, dendrograms, reason_for(error))


def _tallies(solver: Solver) -> Iterator[Tally]:
    """The tally after each level. Each is a lower bound, and the last is the answer."""
    one = Tally(Counter({0: 1}))
    sweep = Sweep(Forest(solver), one, None, lambda work: None)
    while rise := sweep.next_level(_ends):
        sweep.finish(Rise(rise.level, rise.joins, list(_interleaved(sweep, rise.ends))))
        doubtful = [region.alternatives.values() for region in sweep.regions if len(region.alternatives) > 1]
        yield prod((sum(tallies, Tally(Counter(), 0)) for tallies in doubtful), start=sweep.settled)


def _interleaved(sweep: Sweep[Tally], ends: list[Alternatives[Tally]]) -> Iterator[Alternatives[Tally]]:
    """Count the orders in which the regions can take their turns. That couples those whose number of turns varies."""
    varying, orders = [], Tally(Counter({0: 1}))
    for alternatives in ends:
        turns = {turns for tally in alternatives.values() for turns in tally.histories}
        if len(turns) > 1:
            varying.append(alternatives)
        else:
            orders *= Tally(Counter(turns))
            yield {clusters: tally.closed() for clusters, tally in alternatives.items()}
    coupled: Alternatives[Tally] = {}
    sweep.gather([{(): orders}, *varying], into=coupled)
    yield {clusters: tally.closed() for clusters, tally in coupled.items()}


def _ends(level: Level, group: Clusters) -> Alternatives[Tally]:
    if level.is_clique(group):
        orders = prod(comb(clusters, 2) for clusters in range(2, len(group) + 1))
        binary_trees = prod(range(1, 2 * len(group) - 2, 2))
        return {level.merge_whole(group).clusters: Tally(Counter({len(group) - 1: orders}), binary_trees)}
    stages = level.walk(group)
    histories: dict[Stage, Counter[int]] = defaultdict(Counter)
    histories[stages[0]][0] = 1
    for stage in stages:
        level.solver.clock.check()
        for _, following in stage.moves:
            for turns, ways in histories[stage].items():
                histories[following][turns if stage.inverted else turns + 1] += ways
    trees = _trees_by_splits(level, stages) if level.separable else _trees_listed(level, stages)
    return {stage.clusters: Tally(histories[stage], trees[stage]) for stage in stages if not stage.pairs}


def _trees_by_splits(level: Level, stages: list[Stage]) -> dict[Stage, int]:
    """Any merge at the level is eligible, so a cluster's trees are those of its two parts, over all its splits."""
    trees: dict[Node, int] = defaultdict(int, dict.fromkeys(stages[0].clusters, 1))
    splits = set()
    # Stages come fewest merges first, so a cluster's trees are all counted before a stage holds it.
    for stage in stages:
        level.solver.clock.check()
        for pair, _ in stage.moves:
            if (pair.a, pair.b) not in splits:
                splits.add((pair.a, pair.b))
                trees[level.solver.union(pair, None)] += trees[pair.a] * trees[pair.b]
    return {stage: prod(trees[node] for node in stage.clusters) for stage in stages if not stage.pairs}


def _trees_listed(level: Level, stages: list[Stage]) -> dict[Stage, int]:
    """Otherwise, list the sets of clusters that can have formed on the way to each stage."""
    formed: dict[Stage, set[frozenset[int]]] = defaultdict(set, {stages[0]: {frozenset()}})
    trees, held = {}, 1
    for stage in stages:
        own = formed.pop(stage)
        for pair, following in stage.moves:
            level.solver.clock.check()
            held -= len(formed[following])
            formed[following].update(clusters | {pair.members} for clusters in own)
            held += len(formed[following])
            check_memory(held * len(stages[0].clusters) * _BYTES_PER_CLUSTER_FORMED)
        trees[stage], held = len(own), held - len(own)
    return trees
