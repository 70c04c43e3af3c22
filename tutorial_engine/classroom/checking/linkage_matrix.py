"""Replaying a linkage matrix, merge by merge."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import hypot
from typing import Any

from ...core.errors import InputError, NotEligible
from ...core.history import History
from ...present.explain.words import Names
from ...problem import Problem

LinkageRow = tuple[float, float, float | None, float | None]
"""Two clusters, numbered as SciPy does, and their height and size if those are known."""


@dataclass(frozen=True)
class LinkageCheck:
    """Whether a linkage matrix is one of the valid histories."""

    valid: bool
    """Whether every merge is eligible and has the right height."""
    failed_at: int | None = None
    """The first merge that fails, counting from 1."""
    reason: str = ""
    """What is wrong with that merge."""

    def __bool__(self) -> bool:
        return self.valid


def check_linkage_matrix(problem: Problem, matrix: Iterable[Iterable[Any]]) -> LinkageCheck:
    """Replay someone's SciPy linkage matrix. Each merge must be eligible, and its height right to six digits.

    >>> from tutorial_engine import load_example
    >>> problem = load_example("overlapping-ties").problem
    >>> check_linkage_matrix(problem, [[0, 2, 1, 2], [1, 4, 1, 3], [3, 5, 5, 4]]).valid
    True
    >>> check_linkage_matrix(problem, [[0, 1, 1, 2], [2, 3, 5, 2], [4, 5, 1, 4]]).reason
    'Merge 2 joins C and D, which are 5 apart, but the minimum is 1.'
    """
    try:
        rows = [(float(i), float(j), float(height), float(size)) for i, j, height, size in matrix]
    except (TypeError, ValueError):
        raise InputError("A linkage matrix has four numbers in each row: two clusters, a height and a size.") from None
    return check_rows(problem, rows)


def check_rows(problem: Problem, rows: Sequence[LinkageRow], rounding: float = 0) -> LinkageCheck:
    """`rounding` is how far a height may be off, because a file kept few decimals."""
    n = len(problem.data)
    if len(rows) != n - 1:
        raise InputError(f"A tree of {n:,} objects has {n - 1:,} rows, and this one has {len(rows):,}.")
    pairs, check = named_pairs(problem.data.row_labels, rows)
    history, error = follow_while_eligible(problem, pairs)
    if error:
        fault = f"{Names(problem.setting).pair(error.pair)}, which are {error.apart} apart"
        reason = f"Merge {error.step} joins {fault}, but the minimum is {error.minimum}."
        check = LinkageCheck(False, error.step, reason)
    return check_heights(history, rows[: error.step - 1 if error else len(pairs)], rounding) and check


def follow_while_eligible(problem: Problem, pairs: Sequence[tuple[str, str]]) -> tuple[History, NotEligible | None]:
    """A history that makes these merges for as long as it can, and what is wrong with the first that it cannot."""
    try:
        return problem.history(*pairs), None
    except NotEligible as error:
        return problem.history(*pairs[: error.step - 1]), error


def check_heights(
    history: History, rows: Sequence[LinkageRow], rounding: float, scale: Callable[[float], float] = float
) -> LinkageCheck:
    """Compare rows with the merges that they name. `scale` gives the height that a program reports."""
    heights = [scale(merge.dissimilarity.estimate) for merge in history.merges]
    # Squares that cancel leave noise in proportion to the largest of them.
    noise = max(heights) * (1e-12 if history.setting.rule.reducible else 3e-6)
    for step, (merge, right, (_, _, height, size)) in enumerate(zip(history.merges, heights, rows, strict=False), 1):
        allowance = max(5e-6 * right, rounding * (1 + 1e-6), hypot(right, noise) - right)
        if height is not None and not abs(height - right) <= allowance:
            fault = f"at {height:.7g}, but their dissimilarity is {right:.7g}"
        elif size is not None and size != len(merge.cluster):
            fault = f"into a cluster of {len(merge.cluster)}, not {size:g}"
        else:
            continue
        return LinkageCheck(False, step, f"Merge {step} joins {Names(history.setting).pair(merge.pair)} {fault}.")
    return LinkageCheck(True)


def named_pairs(labels: Sequence[str], rows: Sequence[LinkageRow]) -> tuple[list[tuple[str, str]], LinkageCheck]:
    """A member of each cluster in each merge, as far as the rows make a tree."""
    members: dict[float, str] = dict(enumerate(labels))
    pairs: list[tuple[str, str]] = []
    for step, (i, j, _, _) in enumerate(rows, 1):
        if i == j or i not in members or j not in members:
            reason = f"Merge {step} names clusters {i:g} and {j:g}, which are not a current pair."
            return pairs, LinkageCheck(False, step, reason)
        pairs.append((members.pop(i), members.pop(j)))
        members[len(labels) - 1 + step] = pairs[-1][0]
    return pairs, LinkageCheck(True)
