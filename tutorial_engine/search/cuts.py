"""Reading the possible cuts off the sweep."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf

from .forest import Forest
from .level import Clusters, Level, Stage
from .pairs import Edge, Gap, Solver
from .sealing import Seal
from .sweep import Alternatives, Rise, Sweep


@dataclass(frozen=True, slots=True)
class Route:
    """One way to reach a state: runs of merges, each with the number of its level."""

    runs: tuple[tuple[int, tuple[Edge, ...]], ...] = ()

    def __mul__(self, other: "Route") -> "Route":
        return Route(self.runs + other.runs)

    def __add__(self, other: "Route") -> "Route":
        return self

    def merges(self) -> list[Edge]:
        """In an order in which each is eligible."""
        return [pair for _, run in sorted(self.runs, key=lambda run: run[0]) for pair in run]


class SealBroken(Exception):
    """Some history reaches the cut at this level, which is outside the bounds of the seal."""

    def __init__(self, below: float, above: float) -> None:
        self.below, self.above = below, above


Cuts = Iterator[tuple[Clusters, Route]]


def cuts_at_height(solver: Solver, made: list[Edge], height: Gap, meanwhile: Callable[[int], None]) -> Cuts:
    sweep = Sweep(Forest(solver, made), Route(), height, meanwhile)
    while rise := sweep.next_level(_ends, spare=inf):
        sweep.finish(rise)
    return sweep.combined([{(): sweep.settled}, *(region.alternatives for region in sweep.regions)])


def cuts_into(
    solver: Solver, made: list[Edge], seal: Seal, wanted: Callable[[], Sequence[int]], meanwhile: Callable[[int], None]
) -> Iterator[tuple[int, Cuts | None]]:
    """For each number of clusters that is still wanted: some of its cuts, and None once they have all been given."""
    sweep = Sweep(Forest(solver, made), Route(), None, meanwhile)
    while True:
        yield from ((k, None) for k in wanted() if k >= sweep.most)
        if not (counts := wanted()):
            return
        rise = sweep.next_level(_ends, spare=sweep.fewest - max(counts), room=sweep.most - min(counts))
        assert rise, "with two clusters or more, there is a pair"
        fewest = _fewest_after(sweep, rise)
        if (top := solver.value(rise.level.reach)) > seal.roof:
            raise SealBroken(below=inf, above=top)
        if fewest <= max(counts) and rise.level.lowest.low <= seal.floor:
            raise SealBroken(below=rise.level.lowest.low, above=-inf)
        for k in counts:
            if k >= fewest:
                # A cut with more clusters than the level can leave may fall among its merges.
                choices = [rise.ends] if k == fewest else _part_way(sweep, rise)
                yield from ((k, _with_total(sweep, [*_left_alone(sweep, rise), *choice], k)) for choice in choices)
        if not all(rise.ends):
            yield from ((k, None) for k in wanted())
            return
        sweep.finish(rise)


def _fewest_after(sweep: Sweep[Route], rise: Rise[Route]) -> int:
    if rise.level.cut_short:
        return 0
    before = sum(region.fewest for regions in rise.joins for region in regions)
    return sweep.fewest - before + sum(min(map(len, alternatives)) for alternatives in rise.ends)


def _left_alone(sweep: Sweep[Route], rise: Rise[Route]) -> list[Alternatives[Route]]:
    joined = {region for regions in rise.joins for region in regions}
    return [{(): sweep.settled}, *(region.alternatives for region in sweep.regions if region not in joined)]


def _ends(level: Level, group: Clusters) -> Alternatives[Route]:
    # Single linkage joins any two clusters that are this close, directly or through others.
    if (level.separable and level.solver.linkage.picks == "smaller") or level.is_clique(group):
        return _routes(level, [level.merge_whole(group)])
    return _routes(level, [stage for stage in level.walk(group) if not stage.pairs])


def _stages(level: Level, group: Clusters, *, inverted: bool) -> Alternatives[Route]:
    return _routes(level, [stage for stage in level.walk(group) if stage.inverted == inverted])


def _routes(level: Level, stages: list[Stage]) -> Alternatives[Route]:
    return {stage.clusters: Route(((level.number, stage.merges),)) for stage in stages}


def _part_way(sweep: Sweep[Route], rise: Rise[Route]) -> list[list[Alternatives[Route]]]:
    """Where the joined regions can stand during a level. At most one can be in the middle of an inversion."""
    level, joins = rise.level, rise.joins
    calm = [sweep.outcomes(level, regions, partial(_stages, inverted=False)) for regions in joins]
    choices = [calm]
    for place, regions in enumerate(joins if not level.separable else ()):
        inverted = sweep.outcomes(level, regions, partial(_stages, inverted=True))
        choices.append([*calm[:place], *calm[place + 1 :], inverted])
    return choices


def _with_total(sweep: Sweep[Route], factors: list[Alternatives[Route]], total: int) -> Cuts:
    """Each way to take one alternative from every factor that gives so many clusters."""
    by_size: list[dict[int, Alternatives[Route]]] = []
    for factor in factors:
        by_size.append(defaultdict(dict))
        for clusters, route in factor.items():
            by_size[-1][len(clusters)][clusters] = route
    # The totals that the first so many factors can give.
    possible = [{0}]
    for sizes in by_size:
        possible.append({so_far + size for so_far in possible[-1] for size in sizes})
    waiting: list[tuple[int, list[Alternatives[Route]]]] = [(total, [])]
    while waiting:
        left, chosen = waiting.pop()
        place = len(factors) - len(chosen) - 1
        if place < 0:
            yield from sweep.combined(chosen)
            continue
        for size, alternatives in by_size[place].items():
            if left - size in possible[place]:
                waiting.append((left - size, [alternatives, *chosen]))
