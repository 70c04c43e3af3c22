"""Checking another program's tree, and finding the linkage or convention that it fits."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from ...core.budget import DEFAULT_SECONDS, OutOfBudget
from ...core.dissimilarities import from_triangle
from ...core.errors import NotEligible
from ...core.linkages import LINKAGES
from ...core.metrics import from_coordinates
from ...core.tolerance import Tolerance
from ...present.explain.numbers import MAX_OBJECTS_EXACT
from ...present.explain.words import counted, linkage_name
from ...problem import Problem
from .linkage_matrix import LinkageRow, check_heights, check_rows, named_pairs
from .result import Finding
from .tree_file import read_tree

Scales = dict[str, Callable[[float], float]]
"""Ways to report a height, each under the name of its convention."""


def check_tree(problem: Problem, text: str, budget: float = DEFAULT_SECONDS) -> Finding:
    """The verdict on the tree in a file's text. `budget` limits the search for a convention that fits.

    >>> from tutorial_engine import load_example
    >>> problem = load_example("average-divergence").problem
    >>> check_tree(problem, "0 2 1 2\\n3 4 1.1 3\\n1 5 1.525 4").fits
    ['weighted linkage']
    """
    deadline, (rows, last_digit) = monotonic() + budget, read_tree(text)
    heights = [row[2] for row in rows if row[2] is not None]
    # Rounding is allowed for only if it keeps two decimals, and two digits of the greatest height.
    rounding = last_digit if last_digit <= min(0.005, max(heights, default=0) / 20) else 0
    if check := check_rows(problem, rows, rounding):
        at = "at the right height" if heights else "and the file gives no heights to check"
        return Finding(None, f"The tree has {counted(len(rows), 'merge')}. Each joins a closest pair, {at}.")
    fits: list[str] = []
    remark = "The tree fits no other linkage either. Check the metric, the scaling and the order of the rows."
    try:
        fits += _fitting(problem, rows, rounding, deadline)
    except OutOfBudget:
        remark = "There was no time to try every other linkage."
    if fits:
        remark = f"The tree is valid under {', or under '.join(fits)}."
    elif check_rows(problem, rows, 0.05 if all(height == round(height, 1) for height in heights) else last_digit):
        remark = "The merges are right, but the heights are rounded to one decimal or one digit. Save more."
    return Finding(check.failed_at, f"{check.reason} {remark}", fits=fits)


def _fitting(problem: Problem, rows: list[LinkageRow], rounding: float, deadline: float) -> Iterator[str]:
    pairs, is_a_tree = named_pairs(problem.data.row_labels, rows)
    for other, scales in _conventions(problem) if is_a_tree else ():
        with suppress(NotEligible):
            history = other.history(*pairs, budget=max(deadline - monotonic(), 0))
            yield from [name for name, scale in scales.items() if check_heights(history, rows, rounding, scale)][:1]


def _conventions(problem: Problem) -> Iterator[tuple[Problem, Scales]]:
    # Other programs apply any linkage to any metric.
    data, tolerance = replace(problem.data, metric=None, coordinates=None), problem.setting.tolerance
    squares = from_triangle(data.labels, [array("d", row**2) for row in data.measure.estimates(lambda: None)])
    noisy = Tolerance(tolerance.absolute, tolerance.relative or 1e-9)
    for linkage in sorted(LINKAGES, key=lambda linkage: linkage != problem.linkage):
        name, rule = f"{linkage_name(linkage)} linkage", LINKAGES[linkage]
        in_r = 'R\'s "{}"'.format("ward.D" if linkage == "ward" else linkage)
        squared = f"{name} with squared heights" + (f" ({in_r} on squared distances)" if rule.squared else "")
        scales: Scales = {name: float, squared: lambda height: height**2}
        if linkage == "ward":
            scales[f"{name} with the rise in the sum of squares as its height"] = lambda height: height**2 / 2
        yield Problem(data, linkage, tolerance=tolerance), scales
        if rule.squared:
            unsquared = Problem(data, linkage, tolerance=tolerance, unsquared=True)
            yield unsquared, {f"{name} with the update applied to unsquared values ({in_r})": float}
        if not rule.picks:
            yield Problem(squares, linkage, tolerance=noisy), {f"{name} on squared dissimilarities": float}
    if problem.data.metric is None and (n := len(data)) <= MAX_OBJECTS_EXACT:
        points = from_coordinates(data.labels, [[float(data.exact(i, j)) for j in range(n)] for i in range(n)])
        name = f"{linkage_name(problem.linkage)} linkage on the matrix's rows, taken as points"
        advice = "pass squareform(D) in SciPy, or as.dist(D) in R"
        yield Problem(points, problem.linkage, tolerance=tolerance), {f"{name} ({advice})": float}
