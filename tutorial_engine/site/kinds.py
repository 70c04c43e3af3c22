"""The kinds of value that a claim can compare, and how a literal of each kind is written.

A literal is parsed into what it means, so that the way it is spelled decides nothing.

>>> labels = ["A", "B", "C", "D"]
>>> PARTITION.parse("DC|AB", labels) == PARTITION.parse("A,B | C,D", labels)
True
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from ..core.exact import Exact
from ..core.steps import Tie
from ..core.verdict import Verdict
from ..typed_numbers import parse_exact
from .directive import DirectiveError

Labels = Sequence[str]
Members = frozenset[str]


@dataclass(frozen=True)
class Kind:
    name: str
    advice: str
    """How to write one."""
    parser: Callable[[str, Labels], Any]
    """It raises ValueError for text that is not of this kind."""
    item: "Kind | None" = None
    """For a list, the kind of its items."""

    def parse(self, text: str, labels: Labels) -> Any:
        try:
            return self.parser(text.strip(), labels)
        except ValueError:
            raise DirectiveError(f"{text!r} is not {self.name}. {self.advice}") from None


def as_sets(clusters: Iterable[Iterable[str]]) -> frozenset[Members]:
    """What a pair, a partition or a tree means: its clusters, in no order."""
    return frozenset(map(frozenset, clusters))


def list_of(item: Kind, plural: str, collect: Callable[[list[Any]], Any] = frozenset) -> Kind:
    """The order of the items counts only if `collect` keeps it."""

    def parser(text: str, labels: Labels) -> Any:
        with suppress(ValueError):  # One item alone may hold commas.
            return collect([item.parser(text, labels)])
        if text == "none":
            return collect([])
        parts = text.split(";" if ";" in text else ",")
        return collect([item.parser(part.strip(), labels) for part in parts])

    advice = f"{item.advice} Put commas between the items, or semicolons if an item holds a comma."
    return Kind(f"a list of {plural}", advice, parser, item)


def _one_of(name: str, words: Sequence[str]) -> Kind:
    def parser(text: str, labels: Labels) -> str:
        _require(text in words)
        return text

    return Kind(name, f"Write one of: {', '.join(words)}.", parser)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _require_each_once(named: Iterable[str], labels: Iterable[str]) -> None:
    _require(sorted(named) == sorted(labels))


def _number(text: str, labels: Labels) -> Exact:
    _require("," not in text)  # Here a comma parts the items of a list.
    return parse_exact(text)


def _count(text: str, labels: Labels) -> int:
    _require(text.isdecimal())
    return int(text)


def _point(text: str, labels: Labels) -> tuple[Exact, ...]:
    _require(text.startswith("(") and text.endswith(")"))
    return tuple(parse_exact(coordinate) for coordinate in text[1:-1].split(","))


def _label(text: str, labels: Labels) -> str:
    _require(text in labels)
    return text


def _cluster(text: str, labels: Labels) -> Members:
    if text in labels:
        return frozenset([text])
    names = text.split(",") if "," in text else list(text.replace(" ", ""))
    members = frozenset(_label(name.strip(), labels) for name in names)
    _require(members and len(members) == len(names))
    return members


def _pair(text: str, labels: Labels) -> frozenset[Members]:
    # A label may itself hold "and", so each one is tried.
    for word in re.finditer(" (and|with) ", text):
        with suppress(ValueError):
            first, second = _cluster(text[: word.start()], labels), _cluster(text[word.end() :], labels)
            _require(first.isdisjoint(second))
            return frozenset([first, second])
    raise ValueError


def _partition(text: str, labels: Labels) -> frozenset[Members]:
    clusters = [_cluster(part.strip(), labels) for part in text.split("|")]
    _require_each_once((label for cluster in clusters for label in cluster), labels)
    return frozenset(clusters)


def _leaves(text: str, labels: Labels) -> tuple[str, ...]:
    leaves = tuple(leaf.strip() for leaf in text.split(","))
    _require_each_once(leaves, labels)
    return leaves


def _tree(text: str, labels: Labels) -> frozenset[Members]:
    """The clusters that the brackets form."""
    any_label = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    tokens = re.findall(rf"{any_label}|\S", text)
    _require_each_once((token for token in tokens if token in labels), labels)
    stack: list[Members | str] = []
    clusters = set()
    for token in tokens:
        stack.append(frozenset([token]) if token in labels else token)
        match stack[-5:]:
            case ["(", frozenset() as left, ",", frozenset() as right, ")"]:
                stack[-5:] = [left | right]
                clusters.add(left | right)
    _require(len(stack) == 1)
    return frozenset(clusters)


NUMBER = Kind("a number", "Write it as 1.35, 27/20 or sqrt(2)/2.", _number)
COUNT = Kind("a count", "Write a whole number in digits alone.", _count)
POINT = Kind("a point", "Write it as (1, 0.5).", _point)
LABEL = Kind("an object", "Write one of the example's labels.", _label)
CLUSTER = Kind("a cluster", "Write it as AB or Oslo,Rome, from the example's labels.", _cluster)
PAIR = Kind("a pair of clusters", "Write it as AB and C, from the example's labels.", _pair)
PARTITION = Kind("a partition", "Write it as AB|CD, with each of the example's labels once.", _partition)
TREE = Kind("a tree", "Write it as ((A, B), C), with each of the example's labels once.", _tree)
LEAVES = Kind("an order of the leaves", "Write it as A, C, B, with each of the example's labels once.", _leaves)
TIE = _one_of("a kind of tie", get_args(Tie))
VERDICT = _one_of("a verdict", get_args(Verdict))

HEIGHTS = list_of(NUMBER, "numbers", collect=tuple)
OBJECTS = list_of(LABEL, "objects")
PAIRS = list_of(PAIR, "pairs")
PARTITIONS = list_of(PARTITION, "partitions")
