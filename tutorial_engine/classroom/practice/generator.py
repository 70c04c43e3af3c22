"""Problems made to order: draw small whole numbers until the engine confirms the kind."""

from collections.abc import Sequence
from itertools import combinations, product
from random import Random

from ...core.dissimilarities import Dissimilarities
from ...core.errors import InputError
from ...core.history import History
from ...core.linkages import LINKAGES, check_linkage
from ...present.explain.branches import all_or_none
from ...problem import Problem
from .data import lettered_matrix, lettered_points
from .number_mistakes import lucky_slip

KINDS = ("no-tie", "disjoint", "overlapping", "diverging", "after-update")
SIZES = range(4, 9)
_MOST_BRANCHES = 4
"""More branches than this are too many to follow by hand."""
_MAX_DRAWS = 50_000
_VISIBLY_APART = 0.02


def generate(seed: int, linkage: str, size: int, kind: str) -> Problem:
    """The same order always gives the same problem. Centroid, median and Ward linkage get points, the rest a matrix.

    >>> generate(1, "average", 5, "diverging").cut(clusters=2).verdict
    'not unique'
    """
    linkage = check_linkage(linkage)
    _check_order(linkage, size, kind)
    random = Random(f"{seed} {linkage} {size} {kind}")
    draw = _draw_points if LINKAGES[linkage].squared else _draw_matrix
    for _ in range(_MAX_DRAWS):
        if (data := draw(random, size, kind)) is None:
            continue
        problem = Problem(data, linkage)
        histories = all_or_none(problem.histories(), _MOST_BRANCHES)
        if histories and kind_of(histories) == kind and _is_fair(problem, histories):
            return problem
    raise InputError(f"The seed {seed} gave no {kind} problem of {size} objects under {linkage} linkage. Try another.")


def kind_of(histories: Sequence[History]) -> str | None:
    """The kind of a problem, from all of its histories. A problem that mixes the kinds has none.

    no-tie: there is one history.
    disjoint: the first step is tied, no tie overlaps, and there is one dendrogram.
    overlapping: the first step has an overlapping tie, but the cut into two clusters is unique.
    diverging: the first step is tied, and the choice made there decides the cut into two clusters.
    after-update: the first tie comes later, and one of its pairs holds a cluster that a merge formed.
    """
    if len(histories) == 1:
        return "no-tie"
    tie = next(step for step in histories[0].replay() if step.merge.tied)
    if tie.number > 1:
        return "after-update" if any(len(x + y) > 2 for x, y in tie.eligible) else None
    outcomes = {(history.merges[0].cluster, history.cut(clusters=2)) for history in histories}
    if len({cut for _, cut in outcomes}) > 1:
        return "diverging" if len(outcomes) == len(tie.eligible) else None
    if tie.tie == "overlapping":
        return "overlapping"
    overlaps = any(merge.contested for history in histories for merge in history.merges)
    return None if overlaps or len({history.dendrogram for history in histories}) > 1 else "disjoint"


def is_possible(linkage: str, kind: str) -> bool:
    """Under single linkage the branches of a tie always rejoin, once the merges at its height are made."""
    return (linkage, kind) != ("single", "diverging")


def _check_order(linkage: str, size: int, kind: str) -> None:
    if size not in SIZES:
        raise InputError(
            f"The size must be from {SIZES[0]} to {SIZES[-1]}, not {size}. "
            "Fewer objects leave no room for most kinds of tie, and more are too many to work by hand."
        )
    if not is_possible(linkage, kind):
        raise InputError(
            "Single linkage has no diverging problems: the branches of a tie always rejoin once the merges at its "
            "height are made. Choose the overlapping kind, or another linkage."
        )


def _draw_matrix(random: Random, size: int, kind: str) -> Dissimilarities:
    """The closest pairs are planted, and every other value lies above them."""
    least, (a, b, c, d) = random.randint(1, 4), random.sample(range(size), 4)
    closest = [{a, b}]
    if kind == "disjoint":
        closest.append({c, d})
    elif kind in ("overlapping", "diverging"):
        closest += random.choice([[{a, c}], [{a, c}], [{a, c}, {a, d}], [{a, c}, {c, d}]])
    # No value is drawn more than twice, so that a matrix is not flat.
    others = iter(random.sample([*range(least + 1, least + 2 * size + 3)] * 2, size * (size - 1) // 2))
    drawn = {frozenset(pair): least if set(pair) in closest else next(others) for pair in combinations(range(size), 2)}
    # Adding one number to every value keeps the ties, and enough of it gives the triangle inequality.
    triangles = (sorted(drawn[frozenset(side)] for side in combinations(t, 2)) for t in combinations(range(size), 3))
    lift = max(0, *(longest - short - middle for short, middle, longest in triangles))
    return lettered_matrix([[drawn[frozenset((i, j))] + lift for j in range(i)] for i in range(1, size)])


def _draw_points(random: Random, size: int, kind: str) -> Dissimilarities | None:
    """Points on a grid, or None if the first step already rules the kind out, which is cheap to see."""
    points = random.sample(list(product(range(size + 3), repeat=2)), size)
    squares = [(x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in combinations(points, 2)]
    forced = squares.count(min(squares)) == 1
    return lettered_points(points) if forced == (kind in ("no-tie", "after-update")) else None


def _is_fair(problem: Problem, histories: Sequence[History]) -> bool:
    """To two decimals, no near miss looks like a tie, and no unweighted mean like another branch's height."""
    for step in (step for history in histories for step in history.steps):
        others = [float(value) for i, values in enumerate(step.matrix) for value in values[:i] if value != step.minimum]
        near_miss = any(value - float(step.minimum) < _VISIBLY_APART for value in others)
        if near_miss or lucky_slip(problem, histories, step.minimum, step.number):
            return False
    return True
