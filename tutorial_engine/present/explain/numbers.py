"""Printing numbers honestly: a rounded value says so, and different values never look alike."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import pairwise

from ...core.exact import ZERO, Exact, sum_text
from ...core.lineage import Dissimilarity
from ...core.tolerance import EXACT, Tolerance
from .document import Math, formula

Height = Exact | float
"""A float is a height whose exact form would cost too much."""

MAX_OBJECTS_EXACT = 200
_SHORT_DECIMALS = 4


def height_of(dissimilarity: Dissimilarity) -> Height:
    return dissimilarity.exact if dissimilarity.objects <= MAX_OBJECTS_EXACT else dissimilarity.estimate


class Numbers:
    """Prints the values of one table or figure, with enough decimals to tell them apart.

    >>> numbers = Numbers([Exact.root(2), Exact.of(Fraction("1.41")), Exact.of(3)])
    >>> numbers.rounded(Exact.root(2)), numbers.rounded(Exact.of(3))
    ('≈1.414', '3')
    """

    def __init__(self, values: Iterable[Height], noise: Tolerance = EXACT) -> None:
        """Values that differ only by the input's `noise` count as the same."""
        ordered = sorted({ZERO, *map(_as_exact, values)})
        neighbours = list(_beyond_noise(ordered, noise) if noise else pairwise(ordered))
        smallest = neighbours[0][1] if neighbours else Exact.of(1)
        self._decimals = 2
        while smallest * 10 ** (self._decimals - 1) < 1 or any(
            self._shown(low) >= self._shown(high) for low, high in neighbours
        ):
            self._decimals += 1

    def digits(self, value: Height) -> str:
        """The decimal digits, with no mark."""
        shown = self._shown(_as_exact(value))
        return decimal(shown) if self.is_exact(value) else decimal(shown, self._decimals)

    def is_exact(self, value: Height) -> bool:
        return isinstance(value, Exact) and value.fraction is not None and value.fraction == self._shown(value)

    def rounded(self, value: Height, mark: str = "≈") -> str:
        """A decimal, such as "1.25" or "≈1.43"."""
        return self.digits(value) if self.is_exact(value) else mark + self.digits(value)

    def full(self, value: Height) -> str | Math:
        """The exact form too, if that is short: "43/30 ≈ 1.43"."""
        if self.is_exact(value) or not (form := short_form(value)):
            return self.rounded(value)
        return formula(form, f" ≈ {self.digits(value)}")

    def cell(self, value: Exact) -> str | Math:
        """For a matrix and its working, where roots would hide which value is smallest."""
        return self.rounded(value) if value.fraction is None else self.full(value)

    def picked(self, value: Exact) -> Math:
        """A matrix cell in a minimum or a maximum, where it keeps the look that it has in the matrix."""
        form = None if self.is_exact(value) or value.fraction is None else short_form(value)
        return form or Math(self.digits(value), self.digits(value), rounded=not self.is_exact(value))

    def operand(self, value: Exact, *, keep_root: bool) -> Math:
        """A matrix cell in a sum. Unless it is kept, a root gets one more decimal than it has in the matrix."""
        if self.is_exact(value):
            return self.picked(value)
        if value.fraction is None and not keep_root:
            digits = decimal(value.rounded(self._decimals + 1), self._decimals + 1)
            return Math(digits, digits, rounded=True)
        return formula("(", short_form(value) or self.picked(value), ")")

    def _shown(self, value: Exact) -> Fraction:
        fraction = value.fraction
        if fraction is not None and 10**_SHORT_DECIMALS % fraction.denominator == 0:
            return fraction
        return value.rounded(self._decimals)


def _beyond_noise(ordered: list[Exact], noise: Tolerance) -> Iterator[tuple[Exact, Exact]]:
    """Each value, with the first that is plainly larger. Small steps can add up, so that need not be the next."""
    for low in ordered:
        if (place := bisect_right(ordered, noise.limit(low))) < len(ordered):
            yield low, ordered[place]


def number(value: Height) -> str | Math:
    """One value alone, in full."""
    return Numbers([value]).full(value)


def short_form(value: Height) -> Math | None:
    """A fraction or a sum of roots, if it is short enough to help a reader.

    >>> short_form(Exact.root(8) - 1).text
    '2√2 - 1'
    """
    if not isinstance(value, Exact) or len(value.terms) > 2:
        return None
    if any(max(abs(c.numerator), c.denominator, radicand) > 9999 for c, radicand in value.terms):
        return None
    positive_first = sorted(value.terms, key=lambda term: term[0] < 0)
    return formula(sum_text(positive_first, root="√%d", times=""))


def decimal(value: Fraction, decimals: int | None = None) -> str:
    """A fraction in decimals, or as "1/3" if they would never end."""
    places = next((d for d in range(120) if 10**d % value.denominator == 0), None) if decimals is None else decimals
    return str(value) if places is None else f"{Decimal(f'{round(value * 10**places)}e-{places}'):f}"


def whole(value: int, *, lower_bound: bool = False) -> str | Math:
    """A count. One too long to read is rounded to three digits, and a lower bound is rounded down."""
    if value < 10**21:
        return f"{value:,}"
    rounding = ROUND_DOWN if lower_bound else ROUND_HALF_UP
    digits, power = f"{Context(prec=3, rounding=rounding).create_decimal(value):.2e}".split("e+")
    return Math(rf"{{\approx}}{digits} \times 10^{{{power}}}", f"≈{digits} × 10^{power}")


def _as_exact(value: Height) -> Exact:
    return value if isinstance(value, Exact) else Exact.of(float(f"{value:.10g}"))
