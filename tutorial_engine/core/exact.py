"""Exact real numbers: rationals, square roots, and sums of them."""

from __future__ import annotations

import numbers
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, floor, gcd, isfinite, isqrt, prod
from typing import Any, TypeVar, overload

Rational = int | Fraction
Outcome = TypeVar("Outcome")

_SMALL_PRIMES = [p for p in range(2, 1000) if all(p % q for q in range(2, isqrt(p) + 1))]


class Exact:
    """A sum of rational multiples of square roots. Equality and order are decided without rounding.

    >>> (Exact.root(2) + Exact.root(18)) / 2 == Exact.root(8)
    True
    >>> print(Exact.root(Fraction(1, 2)), Exact.of(1.1))
    sqrt(2)/2 11/10

    It mixes with other numbers as a `Fraction` does. Arithmetic with a float gives a float, and a comparison with a
    float uses the binary value that the float really holds. That is exactly 9/2 for 4.5, but not quite 11/10 for 1.1.

    >>> Exact.of(Fraction(9, 2)) == 4.5
    True
    >>> height = Exact.of(Fraction(11, 10))
    >>> height == 1.1, height == Exact.of(1.1), float(height) == 1.1
    (False, True, True)

    `round` and format specs send a half to the even digit, as they do for Python's own numbers.

    >>> round(Exact.root(2), 2), f"{Exact.root(2):.20f}"
    (1.41, '1.41421356237309504880')
    """

    def __init__(self, numerators: dict[int, int], denominator: int = 1) -> None:
        # The value is the sum of numerator * sqrt(radicand) over the dictionary, divided by the denominator.
        common = gcd(denominator, *numerators.values())
        self._numerators = {radicand: n // common for radicand, n in numerators.items() if n}
        self._denominator = denominator // common

    @staticmethod
    def of(value: Exact | Rational | float) -> Exact:
        """A number as an exact one. A float stands for the decimal that prints it, so 1.1 is 11/10."""
        if isinstance(value, Exact):
            return value
        if not isinstance(value, (int, Fraction)):
            value = exactly(value)
        return Exact({1: value.numerator}, value.denominator)

    @staticmethod
    def root(square: Rational) -> Exact:
        """The square root of a non-negative integer or fraction."""
        outside, inside = _extract_squares(square.numerator * square.denominator)
        return Exact({inside: outside}, square.denominator)

    @property
    def terms(self) -> list[tuple[Fraction, int]]:
        """Each (coefficient, radicand), with the rational part, whose radicand is 1, first."""
        return [(Fraction(n, self._denominator), radicand) for radicand, n in sorted(self._numerators.items())]

    @cached_property
    def fraction(self) -> Fraction | None:
        """The value as a fraction, or None if it holds a root."""
        return Fraction(self._numerators.get(1, 0), self._denominator) if self._numerators.keys() <= {1} else None

    def squared(self) -> Exact:
        """This number times itself."""
        return self * self

    def rounded(self, decimals: int) -> Fraction:
        """The nearest number with so many decimals. A half rounds up, as it does by hand."""
        scale = 10**decimals

        def nearest(value: Fraction) -> int:
            halves: int = 2 * scale * value.numerator // value.denominator
            return (halves + 1) // 2

        return Fraction(self._settle(nearest), scale)

    # Arithmetic

    @overload
    def __add__(self, other: Exact | Rational) -> Exact: ...
    @overload
    def __add__(self, other: float) -> float: ...
    def __add__(self, other: Any) -> Any:
        if not isinstance(other, _EXACT_TYPES):
            return float(self) + other
        other = Exact.of(other)
        numerators = {radicand: n * other._denominator for radicand, n in self._numerators.items()}
        for radicand, n in other._numerators.items():
            numerators[radicand] = numerators.get(radicand, 0) + n * self._denominator
        return Exact(numerators, self._denominator * other._denominator)

    __radd__ = __add__

    @overload
    def __sub__(self, other: Exact | Rational) -> Exact: ...
    @overload
    def __sub__(self, other: float) -> float: ...
    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, _EXACT_TYPES):
            return float(self) - other
        return self + -Exact.of(other)

    @overload
    def __rsub__(self, other: Rational) -> Exact: ...
    @overload
    def __rsub__(self, other: float) -> float: ...
    def __rsub__(self, other: Any) -> Any:
        return -self + other

    @overload
    def __mul__(self, other: Exact | Rational) -> Exact: ...
    @overload
    def __mul__(self, other: float) -> float: ...
    def __mul__(self, other: Any) -> Any:
        if isinstance(other, (int, Fraction)):
            numerators = {radicand: n * other.numerator for radicand, n in self._numerators.items()}
            return Exact(numerators, self._denominator * other.denominator)
        if not isinstance(other, _EXACT_TYPES):
            return float(self) * other
        other, numerators = Exact.of(other), {}
        for r, a in self._numerators.items():
            for s, b in other._numerators.items():
                outside, inside = _extract_squares(r * s)
                numerators[inside] = numerators.get(inside, 0) + a * b * outside
        return Exact(numerators, self._denominator * other._denominator)

    __rmul__ = __mul__

    @overload
    def __truediv__(self, other: Rational) -> Exact: ...
    @overload
    def __truediv__(self, other: Exact | float) -> Exact | float: ...
    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, int) and other > 0:
            return Exact(self._numerators, self._denominator * other)
        if not isinstance(other, _EXACT_TYPES):
            return float(self) / other
        return self * Exact.of(other) ** -1

    def __rtruediv__(self, other: Rational | float) -> Exact | float:
        return self**-1 * other

    def __pow__(self, exponent: Rational | float) -> Exact | float:
        """A whole power is exact, except that one over a sum of several terms is a float."""
        if not isinstance(exponent, int):
            return float(float(self) ** exponent)
        if exponent < 0:
            square = self.squared().fraction
            reciprocal = 1 / float(self) if square is None else self * (1 / square)
            return reciprocal**-exponent
        return prod([self] * exponent, start=Exact.of(1))

    def __neg__(self) -> Exact:
        return self * -1

    def __pos__(self) -> Exact:
        return self

    def __abs__(self) -> Exact:
        return -self if self < ZERO else self

    # Comparison

    def __eq__(self, other: object) -> bool:
        return self._compare(other) == 0 if isinstance(other, _COMPARABLE_TYPES) else NotImplemented

    def __lt__(self, other: Exact | Rational | float) -> bool:
        return self._compare(other) < 0 if isinstance(other, _COMPARABLE_TYPES) else NotImplemented

    def __le__(self, other: Exact | Rational | float) -> bool:
        return self._compare(other) <= 0 if isinstance(other, _COMPARABLE_TYPES) else NotImplemented

    def __gt__(self, other: Exact | Rational | float) -> bool:
        return self._compare(other) > 0 if isinstance(other, _COMPARABLE_TYPES) else NotImplemented

    def __ge__(self, other: Exact | Rational | float) -> bool:
        return self._compare(other) >= 0 if isinstance(other, _COMPARABLE_TYPES) else NotImplemented

    def __hash__(self) -> int:
        fraction = self.fraction
        if fraction is None and min(self._numerators.values()) < 0:  # The roots may cancel.
            fraction = self._like_roots_collected().fraction
        return hash(float(self) if fraction is None else fraction)

    # Conversion

    def __bool__(self) -> bool:
        return self != ZERO

    def __float__(self) -> float:
        return self._settle(float)

    def __int__(self) -> int:
        return self._settle(int)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return self._settle(floor)

    def __ceil__(self) -> int:
        return self._settle(ceil)

    def __round__(self, decimals: int | None = None) -> int | float:
        if decimals is None:
            return self._settle(lambda value: round(value))
        return float(self._settle(lambda value: round(value, decimals)))

    def __format__(self, spec: str) -> str:
        if padding := re.fullmatch(r"(?P<align>.?[<>^])?(?P<width>[1-9]\d*)?", spec):
            return format(str(self), (padding["align"] or ">") + (padding["width"] or ""))
        # A Decimal holds more digits than a float, but its specs have no _ or #.
        if fixed := re.fullmatch(r"[^_#]*\.(?P<decimals>\d+)f", spec):
            decimals = int(fixed["decimals"])
            digits = round(self * 10**decimals)
            return format(Decimal(f"{digits}e-{decimals}"), spec)
        return format(float(self), spec)

    def __str__(self) -> str:
        return sum_text(self.terms)

    def __repr__(self) -> str:
        return f"Exact({self})"

    # Deciding without rounding

    def _compare(self, other: Any) -> float:
        """Negative if this number is the smaller, zero if they are equal, and positive if it is the larger."""
        if not isinstance(other, Exact):
            return self._compare_with_other_type(other)
        mine, theirs = self._numerators, other._numerators
        if mine == theirs and self._denominator == other._denominator:
            return 0
        if len(mine) == len(theirs) == 1:
            # Compare a * sqrt(r) with b * sqrt(s) by their squares, keeping the signs.
            [(r, a)], [(s, b)] = mine.items(), theirs.items()
            return a * abs(a) * r * other._denominator**2 - b * abs(b) * s * self._denominator**2
        return (self - other)._settle(_sign)

    def _compare_with_other_type(self, other: Any) -> float:
        if isinstance(other, _EXACT_TYPES):
            return self._compare(Exact.of(other))
        if not isfinite(other):
            return -float(other)  # Against nan this is nan, so every comparison is false.
        return self._compare(Exact.of(Fraction(*other.as_integer_ratio())))

    def _settle(self, rounding: Callable[[Fraction], Outcome]) -> Outcome:
        """What a rounding function gives for this number: narrow an interval around it until both ends agree.

        Roots that are not rational multiples of each other are linearly independent. So once like roots are
        collected, a sum that still holds a root is irrational, and some interval parts it from any given rational.
        """
        number, bits = self, 128
        while number.fraction is None:
            low, high = number._interval(bits)
            if (answer := rounding(low)) == rounding(high):
                return answer
            number, bits = number._like_roots_collected(), bits * 2
        return rounding(number.fraction)

    def _interval(self, bits: int) -> tuple[Fraction, Fraction]:
        """Bounds on the value, from each root worked out to so many binary places."""
        centre = sum(n * isqrt(radicand << 2 * bits) for radicand, n in self._numerators.items())
        slack = sum(map(abs, self._numerators.values()))
        scale = self._denominator << bits
        return Fraction(centre - slack, scale), Fraction(centre + slack, scale)

    def _like_roots_collected(self) -> Exact:
        # Large radicands can hide square factors. sqrt(r) is a multiple of sqrt(s) just when r * s is a square.
        coefficients: dict[int, Fraction] = {}
        for coefficient, r in self.terms:
            like_radicands = (s for s in coefficients if isqrt(r * s) ** 2 == r * s)
            s = next(like_radicands, r)
            coefficients[s] = coefficients.get(s, 0) + coefficient * Fraction(isqrt(r * s), s)
        return sum((Exact({s: c.numerator}, c.denominator) for s, c in coefficients.items()), ZERO)


ZERO = Exact({})

# The abstract types take in NumPy's numbers. They come last because they are slower to check.
_EXACT_TYPES: tuple[type[Any], ...] = (Exact, int, Fraction, numbers.Integral)
_COMPARABLE_TYPES: tuple[type, ...] = (Exact, int, Decimal, numbers.Real)


def _sign(value: Fraction) -> int:
    return (value.numerator > 0) - (value.numerator < 0)


def sum_text(terms: list[tuple[Fraction, int]], root: str = "sqrt(%d)", times: str = "*") -> str:
    """Terms in the order given, such as "1 - 3*sqrt(2)/2"."""
    texts = []
    for coefficient, radicand in terms:
        top, bottom = coefficient.numerator, coefficient.denominator
        factor = {1: "", -1: "-"}.get(top, f"{top}{times}")
        text = str(top) if radicand == 1 else factor + root % radicand
        texts.append(text if bottom == 1 else f"{text}/{bottom}")
    return " + ".join(texts).replace("+ -", "- ") or "0"


@lru_cache(maxsize=1 << 16)
def _extract_squares(number: int) -> tuple[int, int]:
    """(a, b) with sqrt(number) = a * sqrt(b), where b is 1 or no square, and has no small square factor."""
    outside = 1
    for prime in _SMALL_PRIMES:
        square = prime * prime
        if square > number:
            break
        while number % square == 0:
            outside, number = outside * prime, number // square
    root = isqrt(number)
    return (outside * root, 1) if root * root == number else (outside, number)


def exactly(number: Rational | float) -> Fraction:
    """A number as a fraction. A float stands for the decimal that prints it, so 1.1 is 11/10."""
    if isinstance(number, (int, Fraction)):
        return Fraction(number)
    return Fraction(str(number))
