"""Claims: sentences that hold only for the data, and that the build checks."""

from collections.abc import Sequence

from ..present.explain.document import Math, Together, plain
from .directive import Directive, DirectiveError, Page
from .kinds import COUNT, HEIGHTS, NUMBER, Kind, Labels, list_of
from .values import VALUES, Value, evaluate

_RELATIONS = ("==", "!=", "<", ">", "in", "not-in")
_NUMERIC = (NUMBER, COUNT)


def check_claim(words: Sequence[str], page: Page) -> None:
    """Check `VALUE RELATION VALUE`, where either side may be a literal instead."""
    places = [i for i, word in enumerate(words) if word in _RELATIONS]
    if len(places) != 1:
        raise DirectiveError(f"A claim needs exactly one of {', '.join(_RELATIONS)}.")
    [place] = places
    relation = words[place]
    left, right = _sides(words[:place], relation, words[place + 1 :], page)
    if not _holds(left, relation, right):
        raise DirectiveError(f"The claim is false: the left side is {_text(left)}; the right side is {_text(right)}.")


def _sides(left_words: Sequence[str], relation: str, right_words: Sequence[str], page: Page) -> tuple[Value, Value]:
    """A literal takes its kind, and the labels that it may use, from the other side."""
    if not left_words or not right_words:
        raise DirectiveError(f"A claim needs something on each side of {relation!r}.")
    membership = relation in ("in", "not-in")
    if left_words[0] in VALUES:
        left, labels = _computed(left_words, page)
        if right_words[0] in VALUES:
            return left, _computed(right_words, page)[0]
        kind = list_of(left.kind, "such values") if membership else left.kind
        return left, _literal(right_words, kind, labels)
    if right_words[0] in VALUES:
        right, labels = _computed(right_words, page)
        kind = _item_kind(right) if membership else right.kind
        return _literal(left_words, kind, labels), right
    raise DirectiveError("A claim must have a computed value on one side.")


def _computed(words: Sequence[str], page: Page) -> tuple[Value, Labels]:
    directive = Directive(words, page)
    value = evaluate(directive)
    directive.finish()
    return value, directive.problem.data.labels


def _literal(words: Sequence[str], kind: Kind, labels: Labels) -> Value:
    if any("=" in word for word in words):
        raise DirectiveError(f"Unknown value {words[0]!r}.")
    text = " ".join(words)
    return Value(kind, kind.parse(text, labels), text)


def _holds(left: Value, relation: str, right: Value) -> bool:
    if relation in ("in", "not-in"):
        _require_alike(left.kind, _item_kind(right))
        return (left.meaning in right.meaning) == (relation == "in")
    if relation in ("==", "!="):
        return _equal(left, right) == (relation == "==")
    if left.kind not in _NUMERIC or right.kind not in _NUMERIC:
        raise DirectiveError(f"{relation!r} needs a number on each side.")
    return bool(left.meaning < right.meaning if relation == "<" else left.meaning > right.meaning)


def _equal(left: Value, right: Value) -> bool:
    # A list equals one value if it holds that value alone.
    for many, one in ((left, right), (right, left)):
        if many.kind.item == one.kind:
            return list(many.meaning) == [one.meaning]
    _require_alike(left.kind, right.kind)
    if left.kind.item and left.kind != HEIGHTS:
        return set(left.meaning) == set(right.meaning)
    return bool(left.meaning == right.meaning)


def _item_kind(value: Value) -> Kind:
    if value.kind.item is None:
        raise DirectiveError(f"The right side must be a list, and it is {value.kind.name}.")
    return value.kind.item


def _require_alike(left: Kind, right: Kind) -> None:
    if left != right and not (left in _NUMERIC and right in _NUMERIC):
        raise DirectiveError(f"Cannot compare {left.name} with {right.name}.")


def _text(value: Value) -> str:
    items = value.shown if isinstance(value.shown, list) else [value.shown]
    return ", ".join(plain(item) if isinstance(item, Math | Together) else str(item) for item in items) or "none"
