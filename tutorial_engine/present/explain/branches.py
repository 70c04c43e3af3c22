"""Every branch of a problem, for showing side by side."""

from collections.abc import Iterable, Sequence
from itertools import islice

from ...core.exact import Exact
from ...core.history import History
from ...core.steps import SMALL
from ...problem import Problem
from ..drawing.branching import Merging, branching
from ..drawing.layout import TreeLayout
from ..drawing.shapes import Picture
from . import worked
from .document import Block, Columns, Heading, plain
from .numbers import Numbers
from .trees import lay_out, side_by_side, witness_layouts
from .verdicts import MAX_LISTED
from .words import Names

MAX_BRANCHES_WORKED = 6
MAX_HISTORIES = 40
"""The limit where every branch is needed: for --all, a stepper or a key."""


def all_or_none(histories: Iterable[History], limit: int) -> list[History]:
    """The list is empty if there are more than the limit."""
    first = list(islice(histories, limit + 1))
    return first if len(first) <= limit else []


def few_histories(problem: Problem, limit: int = MAX_LISTED) -> list[History]:
    """Every history, if they are few and small enough to be written out in full. Otherwise none."""
    return all_or_none(problem.histories(), limit) if len(problem.data) <= SMALL else []


def branch_title(history: History, last: int | None = None) -> str:
    """The choices that set a history apart, up to a step: "AB first", "AB, then CD" or "CD at step 2"."""
    names = Names(history.setting)
    chosen = {step: names.cluster(m.cluster, 2) for step, m in enumerate(history.merges[:last], 1) if m.tied}
    if list(chosen) == [1]:
        return f"{chosen[1]} first"
    if list(chosen) == list(range(1, len(chosen) + 1)):
        return ", then ".join(chosen.values())
    return ", ".join(f"{name} at step {step}" for step, name in chosen.items())


def distinct_results(histories: Sequence[History], clusters: int | None, height: Exact | None = None) -> list[History]:
    """The first history to give each combination of tree and cut."""
    distinct: dict[object, History] = {}
    for history in histories:
        cut = None if clusters is None and height is None else history.cut(clusters=clusters, height=height)
        distinct.setdefault((history.dendrogram, cut), history)
    return list(distinct.values())


def branch_layouts(problem: Problem, clusters: int | None = None, height: Exact | None = None) -> list[TreeLayout]:
    """One panel for each tree and cut that differ. If there are many, two histories with different cuts stand in."""
    if distinct := distinct_results(few_histories(problem), clusters, height):
        panels = [(branch_title(history) if distinct[1:] else "", history) for history in distinct]
        return side_by_side(panels, clusters=clusters, height=height)
    if clusters is not None or height is not None:
        cut = problem.cut(clusters=clusters, height=height, list_all=False, budget=None)
        if cut.witnesses:
            return witness_layouts(cut, ("One history", "Another history"))
    return [lay_out(problem.history(height=height), clusters=clusters, height=height)]


def full_solution(problem: Problem, clusters: int | None = None, height: Exact | None = None) -> list[Block]:
    """Every branch worked out, if there are few, and otherwise one history."""
    histories = few_histories(problem, MAX_BRANCHES_WORKED) or [problem.history(height=height)]
    return branching_solution(histories, clusters, height)


def branching_solution(
    histories: Sequence[History], clusters: int | None = None, height: Exact | None = None
) -> list[Block]:
    """The steps that the histories share, and then each one to its end."""
    if len(histories) == 1:
        return worked.solution(histories[0], clusters, height)
    shared = shared_steps(histories[0])
    numbers = worked.numbers_for([step for history in histories for step in history.steps])
    tie = [Heading(f"Step {shared + 1}"), *worked.minimum_blocks(histories[0].steps[shared], numbers)]
    return [*worked.worked_steps(histories[0], shared), *tie, Columns(worked_branches(histories, clusters, height))]


def worked_branches(
    histories: Sequence[History], clusters: int | None = None, height: Exact | None = None
) -> list[list[Block]]:
    """Each history from its first choice on. The steps before that are the same in all of them."""
    numbers = worked.numbers_for([step for history in histories for step in history.steps])
    top = max(lay_out(history, clusters=clusters, height=height).top for history in histories)
    columns = []
    for number, history in enumerate(histories, 1):
        first, *rest = history.steps[shared_steps(history) :]
        blocks: list[Block] = [Heading(f"History {number}: {branch_title(history)}")]
        blocks += worked.merge_blocks(history, first, numbers, explain=False)
        blocks += [block for step in rest for block in worked.step_blocks(history, step, numbers, explain=False)]
        columns.append(blocks + worked.result_blocks(history, clusters, height, top))
    return columns


def shared_steps(history: History) -> int:
    """How many steps come before the first tie."""
    return next((i for i, merge in enumerate(history.merges) if merge.tied), len(history.merges))


def diagram(histories: Sequence[History]) -> Picture:
    """The partitions that the histories pass through."""
    setting, n = histories[0].setting, len(histories[0].setting.data)
    names, numbers = Names(setting), Numbers(worked.heights_of(histories), setting.data.tolerance)
    paths = [[plain(names.partition(history.cut(clusters=k))) for k in range(n, 0, -1)] for history in histories]
    layers = [list(dict.fromkeys(layer)) for layer in zip(*paths, strict=True)]
    edges = [
        Merging(path[step], path[step + 1], f"{names.cluster(merge.cluster)} at {numbers.rounded(merge.height)}")
        for history, path in zip(histories, paths, strict=True)
        for step, merge in enumerate(history.merges)
    ]
    return branching(layers, list(dict.fromkeys(edges)))
