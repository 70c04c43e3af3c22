"""Centroid, median and Ward linkage worked from coordinates: the new centre, and then the distance from it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from statistics import mean

from ...core.history import History, first_to_hold
from ...core.labels import Cluster
from ...core.setting import Setting
from .document import Line, Math, formula
from .numbers import decimal
from .words import Names, listed

Centre = Sequence[Fraction]

WARD_RULE = (
    "For clusters of sizes a and b, multiply the squared distance between their centroids by 2ab/(a + b). "
    "The height is the root of that."
)
_LONGEST_POINT = 24
"""In characters. With more or longer coordinates, the update formula is less work."""


def works_from_centres(setting: Setting) -> bool:
    points = setting.data.points
    if points is None or not setting.rule.squared:
        return False
    return all(len(_written(point)) <= _LONGEST_POINT for point in points)


def centre(history: History, cluster: Cluster) -> Centre:
    data = history.setting.data
    assert data.points
    if len(cluster) == 1:
        return data.points[data.index(*cluster)]
    return [mean(axis) for axis in _averaged(history, cluster)]


def _averaged(history: History, cluster: Cluster) -> Iterable[Sequence[Fraction]]:
    """On each axis, the coordinates whose mean is the cluster's centre."""
    is_median = history.setting.linkage == "median"
    parts = first_to_hold(history, *cluster).pair if is_median else [(label,) for label in cluster]
    return zip(*(centre(history, part) for part in parts), strict=True)


def centre_sentences(history: History, cluster: Cluster, others: Sequence[Cluster]) -> Line:
    """Where the new centre is, and where the others are."""
    linkage, name = history.setting.linkage, Names(history.setting).cluster
    means = list(map(_mean, _averaged(history, cluster)))
    # Braces keep a short mean on one line.
    first, *rest = (f"{{{text}}}" if len(text) <= _LONGEST_POINT else text for text in means)
    breakable = [rf"\allowbreak{group}" if group.startswith("{") else group for group in rest]
    working = Math(_bracketed([first, *breakable]), _bracketed(means))
    opening = f"The centroid of {name(cluster)} is the mean of its points: "
    if linkage == "median":
        opening = f"The centre of {name(cluster)} is midway between the centres of its two parts: "
    measure = listed([f"{name(other)} at {_written(centre(history, other))}" for other in others])
    if linkage == "ward":
        measure += ". For clusters of sizes a and b, multiply the squared distance by 2ab/(a + b)"
    return [opening, formula(working, " = ", _written(centre(history, cluster))), f". Measure from it to {measure}:"]


def centre_distance(history: History, cluster: Cluster, other: Cluster) -> Math:
    sides = zip(centre(history, cluster), centre(history, other), strict=True)
    squares = formula(" + ".join(f"({decimal(x)} - {_term(y)})²" for x, y in sides))
    if history.setting.linkage == "ward":
        a, b = len(cluster), len(other)
        weight = Math(rf"\frac{{2 \times {a} \times {b}}}{{{a} + {b}}}", f"2 × {a} × {b}/({a} + {b}) ×")
        squares = formula(weight, " (", squares, ")")
    return Math(rf"\sqrt{{{squares.tex}}}", f"√({squares.text})")


def _mean(values: Sequence[Fraction]) -> str:
    terms = [decimal(values[0]), *map(_term, values[1:])]
    return f"({' + '.join(terms)})/{len(values)}"


def _term(value: Fraction) -> str:
    return f"({decimal(value)})" if value < 0 else decimal(value)


def _written(point: Centre) -> str:
    return _bracketed([decimal(value) for value in point])


def _bracketed(coordinates: Sequence[str]) -> str:
    return coordinates[0] if len(coordinates) == 1 else f"({', '.join(coordinates)})"
