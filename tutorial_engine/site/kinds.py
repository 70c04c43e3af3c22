"""The kinds of value that a directive can give: how each is shown, and how a claim writes a literal of it.

A literal is parsed into what it means, so that the way it is spelled decides nothing.

>>> labels = ["A", "B", "C", "D"]
>>> PARTITION.parse("DC|AB", labels) == PARTITION.parse("A,B | C,D", labels)
True
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from ..classroom.checking.claims import read_work
from ..core.exact import Exact
from ..core.labels import Cluster, Partition, in_order, union
from ..core.steps import Tie
from ..core.verdict import Verdict
from ..present.explain.document import Math, Together
from ..present.explain.numbers import decimal
from ..present.explain.words import Names
from ..typed_numbers import parse_exact, parse_whole
from .directive import DirectiveError

_LONGEST_COUNT = 4300  # In digits, which is the most that Python turns into an int.
Labels = Sequence[str]
Shown = Exact | int | str | Math | Together | list["Shown"]


@dataclass(frozen=True)
class Kind:
    name: str
    advice: str
    """How to write one."""
    parser: Callable[[str, Labels], Any]
    """It gives the value as the engine holds it, and raises ValueError for text that is not of this kind."""
    show: Callable[[Names, Any], Shown] = field(default=lambda names, value: value, compare=False)
    item: "Kind | None" = None
    """For a list, the kind of its items."""

    def parse(self, text: str, labels: Labels) -> Any:
        try:
            return self.parser(text.strip(), labels)
        except ValueError:
            raise DirectiveError(f"{text!r} is not {self.name}. {self.advice}") from None


def list_of(item: Kind, plural: str) -> Kind:
    def parser(text: str, labels: Labels) -> list[Any]:
        with suppress(ValueError):  # One item alone may hold commas.
            return [item.parser(text, labels)]
        parts = [] if text == "none" else text.split(";" if ";" in text else ",")
        return [item.parser(part.strip(), labels) for part in parts]

    advice = f"{item.advice} Put commas between the items, or semicolons if an item holds a comma."
    return Kind(f"a list of {plural}", advice, parser, lambda names, items: [item.show(names, x) for x in items], item)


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


def _point(text: str, labels: Labels) -> tuple[Exact, ...]:
    _require(text.startswith("(") and text.endswith(")"))
    return tuple(parse_exact(coordinate) for coordinate in text[1:-1].split(","))


def _label(text: str, labels: Labels) -> str:
    _require(text in labels)
    return text


def _cluster(text: str, labels: Labels) -> Cluster:
    names = [text] if text in labels else text.split(",") if "," in text else list(text.replace(" ", ""))
    members = {_label(name.strip(), labels) for name in names}
    _require(members and len(members) == len(names))
    return tuple(sorted(members, key=labels.index))


def _pair(text: str, labels: Labels) -> Partition:
    # A label may itself hold "and", so each one is tried.
    for word in re.finditer(" (and|with) ", text):
        with suppress(ValueError):
            first, second = _cluster(text[: word.start()], labels), _cluster(text[word.end() :], labels)
            _require(set(first).isdisjoint(second))
            return in_order([first, second])
    raise ValueError


def _partition(text: str, labels: Labels) -> Partition:
    clusters = [_cluster(part.strip(), labels) for part in text.split("|")]
    _require_each_once(sum(clusters, ()), labels)
    return in_order(clusters)


def _leaves(text: str, labels: Labels) -> tuple[str, ...]:
    leaves = tuple(leaf.strip() for leaf in text.split(","))
    _require_each_once(leaves, labels)
    return leaves


def _tree(text: str, labels: Labels) -> frozenset[Cluster]:
    """The clusters that the brackets form."""
    merges = read_work(text, labels)
    _require(len(merges) == len(labels) - 1 and all(merge.turn == 0 and not merge.heights for merge in merges))
    return frozenset(union(*merge.parts) for merge in merges)


NUMBER = Kind("a number", "Write it as 1.35, 27/20 or sqrt(2)/2.", _number)
COUNT = Kind("a count", "Write a whole number in digits alone.", lambda text, labels: parse_whole(text, _LONGEST_COUNT))
POINT = Kind("a point", "Write it as (1, 0.5).", _point, lambda names, point: f"({', '.join(map(decimal, point))})")
LABEL = Kind("an object", "Write one of the example's labels.", _label)
CLUSTER = Kind("a cluster", "Write it as AB or Oslo,Rome, from the example's labels.", _cluster, Names.cluster)
PAIR = Kind("a pair of clusters", "Write it as AB and C, from the example's labels.", _pair, Names.pair)
_ONCE = "with each of the example's labels once."
PARTITION = Kind("a partition", f"Write it as AB|CD, {_ONCE}", _partition, Names.partition)
TREE = Kind("a tree", f"Write it as ((A, B), C), {_ONCE}", _tree)
LEAVES = Kind("an order of the leaves", f"Write it as A, C, B, {_ONCE}", _leaves, lambda _, leaves: ", ".join(leaves))
TIE = _one_of("a kind of tie", get_args(Tie))
VERDICT = _one_of("a verdict", get_args(Verdict))

HEIGHTS = list_of(NUMBER, "numbers")
OBJECTS = list_of(LABEL, "objects")
PAIRS = list_of(replace(PAIR, show=lambda names, pair: names.pair(pair, "with")), "pairs")
PARTITIONS = list_of(PARTITION, "partitions")
