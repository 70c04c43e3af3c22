"""The cut into two clusters, for each position of one point among a few fixed ones. Its borders are ties."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations

import numpy as np

from tutorial_engine import Cut, Problem, from_points
from tutorial_engine.core.agglomerate import State, entry, merge, start
from tutorial_engine.core.dissimilarities import Floats
from tutorial_engine.core.labels import Partition

WIDTH, HEIGHT = 12, 10
STEPS = 10
"""The reader's steps in one unit. Values with one decimal are read as exact."""
_TOO_CLOSE_FOR_FLOATS = 1e-9


def grid(steps: int) -> tuple[Floats, ...]:
    """The x and the y of each position, with so many steps in a unit."""
    return tuple(np.meshgrid(np.arange(WIDTH * steps + 1) / steps, np.arange(HEIGHT * steps + 1) / steps))


def places(problem: Problem) -> dict[str, tuple[float, float]]:
    """The last point is the one that moves."""
    points = zip(problem.data.labels, problem.data.points or (), strict=True)
    return {label: (float(x), float(y)) for label, (x, y) in points}


def exact_cut(problem: Problem, x: float, y: float) -> Cut:
    moved = places(problem) | {problem.data.labels[-1]: (x, y)}
    return Problem(from_points(moved), problem.linkage).cut(clusters=2, list_all=True, budget=None)


def misses(problem: Problem, xs: Floats, ys: Floats) -> dict[Partition, Floats]:
    """For each cut, how far its best history is from merging only closest pairs. It is 0 where the cut is possible.

    This is the engine's own `merge`, with an array of floats in place of each exact number.
    """
    state, (*fixed, mover) = start(problem.setting), problem.data.labels
    table: dict = {pair: float(value) for pair, value in state.table.items()}  # type: ignore[type-arg]
    for label, (x, y) in zip(fixed, places(problem).values(), strict=False):
        table[(label,), (mover,)] = np.hypot(xs - x, ys - y) ** (2 if state.setting.rule.squared else 1)
    best: dict[Partition, Floats] = {}
    for cut, miss in _every_order(State(state.setting, state.clusters, table), np.zeros_like(xs)):
        best[cut] = np.minimum(best.get(cut, miss), miss)
    return dict(sorted(best.items()))


def _every_order(state: State, miss: Floats) -> Iterator[tuple[Partition, Floats]]:
    if len(state.clusters) == 2:
        yield state.clusters, miss
        return
    least = reduce(np.minimum, map(np.asarray, state.table.values()))
    for a, b in combinations(state.clusters, 2):
        yield from _every_order(merge(state, a, b), np.maximum(miss, entry(state, a, b) - least))


def survey(problem: Problem) -> tuple[list[list[int]], dict[tuple[int, int], Cut]]:
    """At each of the reader's steps, the number of its cut among the `misses`. Then the ties, by column and row.

    Floats settle a position where all cuts but one miss clearly. Exact arithmetic settles the rest.
    """
    by_cut = misses(problem, *grid(STEPS))
    stacked, ties = np.array(list(by_cut.values())), {}
    rows = stacked.argmin(axis=0).tolist()
    for j, i in np.argwhere((stacked < _TOO_CLOSE_FOR_FLOATS).sum(axis=0) > 1).tolist():
        cut = exact_cut(problem, i / STEPS, j / STEPS)
        rows[j][i] = list(by_cut).index(cut.partitions[0])
        if cut.witnesses:
            ties[i, j] = cut
    return rows, ties
