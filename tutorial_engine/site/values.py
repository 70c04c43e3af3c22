"""Values: the results that a claim can test, and how a directive writes one in a sentence or a formula."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

from ..core.exact import Exact
from ..core.history import first_to_hold
from ..core.labels import Cluster, Partition, some
from ..core.steps import SMALL, Step, Update
from ..present.explain.document import Math, Span, Together, plain
from ..present.explain.numbers import Numbers, decimal, short_form, whole
from ..present.explain.trees import lay_out
from ..present.explain.words import Names, in_brackets, listed, listing
from ..present.explain.worked import arithmetic, numbers_for
from . import kinds
from .directive import Directive, DirectiveError
from .kinds import Shown

_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_IN_TEX = str.maketrans({"≈": r"{\approx}", ",": "{,}"})
"""The signs in a number that TeX would set with spaces."""


@dataclass(frozen=True)
class Value:
    kind: kinds.Kind
    meaning: Any
    """What a claim compares. It is whole, where the shown form may be rounded or shortened."""
    shown: Shown


def _of(kind: kinds.Kind, result: Callable[[Directive], Any]) -> Callable[[Directive], Value]:
    return lambda d: Value(kind, meaning := result(d), kind.show(Names(d.problem.setting), meaning))


def _cluster(d: Directive) -> Cluster:
    name, labels = d.argument("a cluster"), d.problem.data.labels
    cluster: Cluster = kinds.CLUSTER.parse(name, labels)
    if not any(cluster in merge.pair for merge in d.history.merges):
        raise DirectiveError(f"This history has no cluster {name}. after= chooses another history.")
    return cluster


def _distance(d: Directive) -> Exact:
    a, b = _cluster(d), _cluster(d)
    if set(a) & set(b):
        raise DirectiveError("The two clusters share an object.")
    return d.history.between(a, b)


def _cophenetic(d: Directive) -> Exact:
    a, b = (kinds.LABEL.parse(d.argument("two objects"), d.problem.data.labels) for _ in range(2))
    if a == b:
        raise DirectiveError("Name two different objects.")
    return first_to_hold(d.history, a, b).height


def _cophenetic_matrices(d: Directive) -> int:
    pairs = list(combinations(d.problem.data.labels, 2))
    return len({tuple(first_to_hold(history, *pair).height for pair in pairs) for history in d.histories})


def _update(d: Directive) -> tuple[Step, Update]:
    step, other = d.step, _cluster(d)
    for update in step.updates:
        if update.other == other:
            return step, update
    raise DirectiveError(f"Step {step.number} has no update to that cluster.")


def _worked_update(d: Directive) -> Value:
    step, update = _update(d)
    numbers = numbers_for(d.history.steps)
    return Value(kinds.NUMBER, update.result, arithmetic(step, update, numbers))


def _in_floats(d: Directive) -> Value:
    """An update as a program works it out in double precision."""
    step, update = _update(d)
    linkage, (a, b) = step.setting.rule, step.merge.pair
    power = 2 if linkage.squared else 1
    x, y, z = (float(value) ** power for value in (update.to_left, update.to_right, step.merge.height))
    result = linkage.update(x, y, z, len(a), len(b), len(update.other)) ** (1 / power)
    return Value(kinds.NUMBER, Exact.of(result), repr(result))


def _point(d: Directive) -> tuple[Fraction, ...]:
    data = d.problem.data
    if data.points is None:
        raise DirectiveError("This example has no coordinates.")
    return data.points[data.index(d.argument("a label"))]


def _fused(d: Directive) -> Partition:
    if (height := d.where["height"]) is None:
        raise DirectiveError("A multidendrogram is cut at a height, h=.")
    return d.problem.multidendrogram().cut(height=height)


VALUES: dict[str, Callable[[Directive], Value]] = {
    "objects": _of(kinds.COUNT, lambda d: len(d.problem.data)),
    "point": _of(kinds.POINT, _point),
    "distance": _of(kinds.NUMBER, _distance),
    "cophenetic": _of(kinds.NUMBER, _cophenetic),
    "height": _of(kinds.NUMBER, lambda d: d.step.merge.height),
    "heights": _of(kinds.HEIGHTS, lambda d: d.history.heights),
    "merge": _of(kinds.PAIR, lambda d: d.step.merge.pair),
    "cluster": _of(kinds.CLUSTER, lambda d: d.step.merge.cluster),
    "eligible": _of(kinds.PAIRS, lambda d: d.step.eligible),
    "choices": _of(kinds.COUNT, lambda d: len(d.step.eligible)),
    "tie": _of(kinds.TIE, lambda d: d.step.tie),
    "update": _worked_update,
    "float-update": _in_floats,
    "nested": lambda d: Value(kinds.TREE, d.history.dendrogram, in_brackets(d.history)),
    "leaves": _of(kinds.LEAVES, lambda d: tuple(lay_out(d.history).leaves)),
    "partition": _of(kinds.PARTITION, lambda d: d.history.cut(**d.where)),
    "partitions": _of(kinds.PARTITIONS, lambda d: d.cut.partitions),
    "cuts": _of(kinds.COUNT, lambda d: len(d.cut.partitions)),
    "verdict": _of(kinds.VERDICT, lambda d: d.cut.verdict),
    "movers": _of(kinds.OBJECTS, lambda d: d.cut.movers),
    "histories": _of(kinds.COUNT, lambda d: d.count.histories),
    "dendrograms": _of(kinds.COUNT, lambda d: d.count.dendrograms),
    "cophenetic-matrices": _of(kinds.COUNT, _cophenetic_matrices),
    "fused": _of(kinds.PARTITION, _fused),
    "fusion-height": _of(kinds.NUMBER, lambda d: d.numbered("fusion", d.problem.multidendrogram().fusions).height),
    "band-top": _of(kinds.NUMBER, lambda d: d.numbered("fusion", d.problem.multidendrogram().fusions).top),
}


def evaluate(d: Directive) -> Value:
    if d.name not in VALUES:
        raise DirectiveError(f"Unknown directive {d.name!r}. Use use, show, claim, or {listed([*VALUES], 'or')}.")
    return VALUES[d.name](d)


def in_prose(value: Shown, directive: Directive) -> Span:
    match value:
        case Exact():
            return _number(value, [value], directive, "full")
        case int():
            return _WORDS[value] if directive.switch("words") and value < len(_WORDS) else whole(value)
        case str() | Math() | Together():
            return value
    conjunction = "or" if directive.switch("or") else "and"
    if numbers := [item for item in value if isinstance(item, Exact)]:
        return listing([_number(number, numbers, directive, "decimal") for number in numbers], conjunction)
    texts = [item for item in value if isinstance(item, str | Together)]
    if len(texts) > SMALL + 1:
        return some(list(map(plain, texts)), SMALL)
    return listing(texts, conjunction) or "none"


def in_formula(value: Shown, directive: Directive) -> str:
    if isinstance(value, str | Together | list):
        raise DirectiveError("Only numbers and updates can stand inside a formula. Put this in the sentence.")
    span = _number(value, [value], directive, "exact") if isinstance(value, Exact) else in_prose(value, directive)
    return span.tex if isinstance(span, Math) else plain(span).translate(_IN_TEX)


def _number(value: Exact, among: list[Exact], directive: Directive, default: str) -> Span:
    numbers, form = Numbers(among), directive.option("as") or default
    if (decimals := directive.whole_option("decimals")) is not None:
        rounded = value.rounded(decimals)
        digits = decimal(rounded, decimals)
        return digits if rounded == value else f"≈{digits}"
    if form not in ("full", "exact", "decimal"):
        raise DirectiveError("as= must be full, exact or decimal.")
    if form == "exact" and not numbers.is_exact(value):
        return short_form(value) or numbers.rounded(value)
    return numbers.rounded(value) if form == "decimal" else numbers.full(value)
