"""Merges that a caller names."""

from collections.abc import Iterable, Sequence

from ..core.errors import InputError, NotEligible
from ..core.labels import some
from .forest import Forest
from .histories import Rule, lower_first
from .pairs import Edge, Gap, Node

Name = str | Iterable[str]
"""A cluster, named by any one of its members or by all of them: "A", ("A", "C"), "AC" or "{A, C}"."""

_LABELS_SHOWN = 8


def named_then_first(merges: Sequence[tuple[Name, Name]], height: Gap | None) -> Rule:
    def choose(forest: Forest) -> Edge:
        if (step := len(forest.merges)) < len(merges):
            return _named_merge(forest, *merges[step])
        return next(lower_first(forest, forest.eligible(), height))

    return choose


def _named_merge(forest: Forest, first: Name, second: Name) -> Edge:
    a, b, step = _named_cluster(forest, first), _named_cluster(forest, second), len(forest.merges) + 1
    if a is b:
        raise InputError(f"Merge {step} names the cluster {_spelled(forest, a)} twice.")
    pair, lowest = forest.pair(a.first, b.first), forest.lowest()
    if pair.at_most(lowest, 1):
        return pair
    apart, minimum = _told_apart(pair, lowest)
    error = NotEligible(
        f"Merge {step} is not eligible: {_spelled(forest, a)} and {_spelled(forest, b)} are {apart} apart, "
        f"but {_spelled(forest, lowest.a)} and {_spelled(forest, lowest.b)} are closer, at {minimum}."
    )
    error.step, error.apart, error.minimum = step, apart, minimum
    error.pair = forest.solver.labels(a), forest.solver.labels(b)
    raise error


def _named_cluster(forest: Forest, name: Name) -> Node:
    labels = _labels_in(name, forest.solver.setting.data.labels) if isinstance(name, str) else list(name)
    members = sum({1 << forest.solver.setting.data.index(label) for label in labels})
    for node in forest.nodes.values():
        if node.members & members and (len(labels) == 1 or node.members == members):
            return node
    raise InputError(f"At merge {len(forest.merges) + 1} there is no cluster with just the members {labels}.")


def _labels_in(name: str, known: Sequence[str]) -> list[str]:
    """The members of a cluster as results print it. A label stands for itself, whatever it looks like."""
    if name in known:
        return [name]
    if name.startswith("{") and name.endswith("}"):
        return [label.strip() for label in name[1:-1].split(",")]
    if name.isalpha() and all(letter in known for letter in name):
        return list(name)
    return [name]


def _spelled(forest: Forest, node: Node) -> str:
    return "{" + some(forest.solver.labels(node), _LABELS_SHOWN) + "}"


def _told_apart(one: Edge, other: Edge) -> tuple[str, str]:
    """Two unequal dissimilarities for a message, with enough digits to differ."""
    for digits in range(6, 16):
        first, second = f"{one.value:.{digits}g}", f"{other.value:.{digits}g}"
        if first != second:
            return first, second
    return str(one.exact), str(other.exact)
