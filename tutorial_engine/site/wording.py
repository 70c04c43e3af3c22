"""How a value is written in a sentence or a formula, under its directive's options."""

from ..core.exact import Exact
from ..core.labels import some
from ..core.steps import SMALL
from ..present.explain.document import Line, Math, Together, plain
from ..present.explain.numbers import Numbers, decimal, short_form, whole
from ..present.explain.words import listing
from .directive import Directive, DirectiveError
from .kinds import Shown

_WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_IN_TEX = str.maketrans({"≈": r"{\approx}", ",": "{,}"})
"""The signs in a number that TeX would set with spaces."""


def in_prose(value: Shown, directive: Directive) -> Line:
    match value:
        case Exact():
            return _number(value, [value], directive, "full")
        case int():
            return [_WORDS[value] if directive.switch("words") and value < len(_WORDS) else whole(value)]
        case str() | Math() | Together():
            return [value]
    conjunction = "or" if directive.switch("or") else "and"
    if numbers := [item for item in value if isinstance(item, Exact)]:
        return [listing([_number(number, numbers, directive, "decimal") for number in numbers], conjunction)]
    texts = [item for item in value if isinstance(item, str | Together)]
    if len(texts) > SMALL + 1:
        return [some(list(map(plain, texts)), SMALL)]
    return [listing(texts, conjunction) or "none"]


def in_formula(value: Shown, directive: Directive) -> str:
    if isinstance(value, str | Together | list):
        raise DirectiveError("Only numbers and updates can stand inside a formula. Put this in the sentence.")
    [span] = _number(value, [value], directive, "exact") if isinstance(value, Exact) else in_prose(value, directive)
    return span.tex if isinstance(span, Math) else str(span).translate(_IN_TEX)


def _number(value: Exact, among: list[Exact], directive: Directive, default: str) -> Line:
    numbers, form = Numbers(among), directive.option("as") or default
    if (decimals := directive.whole_option("decimals")) is not None:
        rounded = value.rounded(decimals)
        digits = decimal(rounded, decimals)
        return [digits if rounded == value else f"≈{digits}"]
    if form not in ("full", "exact", "decimal"):
        raise DirectiveError("as= must be full, exact or decimal.")
    if form == "exact" and not numbers.is_exact(value):
        return [short_form(value) or numbers.rounded(value)]
    return [numbers.rounded(value)] if form == "decimal" else numbers.full(value)
