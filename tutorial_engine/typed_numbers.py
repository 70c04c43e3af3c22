"""A number as someone types it: a cut's height, a tolerance, a claim's literal or a student's answer.

docs/practice/numbers.js reads the answers to practice problems. The tests hold both to one table of spellings.
"""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from .core.errors import InputError
from .core.exact import ZERO, Exact
from .core.tolerance import Tolerance
from .reading.labels import quoted
from .reading.numbers import LARGEST, SMALLEST, parse_number

MIN_DECIMALS = 2
MAYBE_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\w%.,])")
_FLOAT_NOISE = Fraction(1, 10**12)

_SIGNS = str.maketrans("−–⁄÷×·", "--//**")
_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_FILLER = "the|answer|it|is|there|are|at|height|distance|dissimilarity|either|both|eligible|tied|pairs?|units?"
_SPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"\b({'|'.join(_WORDS)})\b": lambda match: str(_WORDS.index(match[0])),
    r"(?<!\.)[.!,;]$|\([a-h, ]+\)$": "",  # "2." and "2 (AB, CD)"
    rf"\b({_FILLER})\b": "",
    r"\b(about|approximately|approx\b\.?)": "≈",
    r"sqrt|\broot\b": "√",
    r"\*\*": "^",
    r"\^ ?1/2\b(?!\.)": "^0.5",
    r"(?<=\d),(?=\d)": ".",
    # "6 and 2/3" is one number, and "6 and 13/2" is two.
    r"(?<=\d) and (?=(\d+)/(\d+))": lambda match: " " if int(match[1]) < int(match[2]) else match[0],
    r"(?<=\d) +\(([≈~= ]*[\d./]+)\)": r"=\1",  # 20/3 (6.67)
    r"^\(([^()]*)\)$": r"\1",  # (6.67) is still a rounded number.
    r"(?<![\d./^])(\d+) +(\d+/\d+)": r"(\1+\2)",  # 8 1/3
}
_NUMERAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
_MAX_CHARACTERS = 1000
_MAX_SIGNS, _MAX_EXPONENT = 150, 100
_HALF = Exact.of(Fraction(1, 2))
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


@dataclass(frozen=True)
class TypedNumber:
    text: str
    value: Exact
    decimals: int | None = None
    """How many it shows, or None for a fraction, a root or arithmetic, which claims to be exact."""
    goes_on: bool = False
    """Whether it ends in dots, as 6.66... does."""
    carried: Exact = ZERO
    """How far rounding may have moved it already, if it is a sum of rounded numbers."""

    def stands_for(self, value: Exact, min_decimals: int = MIN_DECIMALS) -> bool:
        """Whether this is the value, exact or rounded. A half may be rounded either way."""
        half = 0 if self.decimals is None else Fraction(1, 2 * 10 ** max(self.decimals, min_decimals))
        if self.goes_on and value > self.value:
            half *= 2
        return abs(self.value - value) <= abs(value) * _FLOAT_NOISE + half + self.carried


def read_number(text: str) -> TypedNumber:
    """Of several forms the most exact counts, and the others must agree with it. A label or working may come first.

    >>> [str(read_number(text).value) for text in ("7⅔", "d(AB, C) = 23/3 ≈ 7.7", "2^0.5")]
    ['23/3', '23/3', 'sqrt(2)']
    """
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"{quoted(text)} is too long for a number. The limit is {_MAX_CHARACTERS:,} characters.")
    parts = [part.strip() for part in re.split("[=≈~:]", _plain(text)) if part.strip()] or [""]
    forms = [_form(parts.pop(), text.strip())]
    with suppress(InputError):  # A part that is no number, and all before it, is the label or the working.
        while parts:
            forms.insert(0, _form(parts.pop(), text.strip()))
    best = max(forms, key=lambda form: (form.decimals is None, form.decimals or 0))
    if not all(form.stands_for(best.value, min_decimals=0) for form in forms):
        raise InputError(f"The numbers in {quoted(text)} differ. Give only one.")
    return best


def _plain(text: str) -> str:
    """The text in the signs that `_arithmetic` takes, without the words around it."""
    text = re.sub(r"(\d*)(?: and)? ?([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", text)  # Unicode's plain form of 3² would be 32.
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).lower().split())
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return text


def _form(plain: str, typed: str) -> TypedNumber:
    if not (decimal := re.fullmatch(rf"([+-]?{_NUMERAL})(\.\.\.)?", plain)):
        return TypedNumber(typed, _arithmetic(plain, typed))
    value, (digits, _, exponent) = Exact.of(parse_number(decimal[1])), decimal[1].partition("e")
    decimals = max(0, len(digits.partition(".")[2]) - int(exponent or 0))
    return TypedNumber(typed, value, min(decimals, _MAX_CHARACTERS), goes_on=bool(decimal[2]))  # 0e-999999 is in range.


def parse_exact(text: str) -> Exact:
    """A number that is used as it stands, so that it must not leave its value open."""
    if MAYBE_THOUSANDS.search(text):
        readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise InputError(f"{quoted(text)} can be read in two ways. Write {readings}.")
    if (number := read_number(text)).goes_on:
        raise InputError(f"{quoted(text)} leaves its last digits open. Leave out the dots, or write a fraction.")
    return number.value


def parse_whole(text: str, max_digits: int = 9) -> int:
    if not re.fullmatch(rf"\+?\d{{1,{max_digits}}}", text.strip()):
        raise InputError(f"{quoted(text)} is not a whole number, zero or more, of up to {max_digits} digits.")
    return int(text)


def parse_height(text: str) -> Exact:
    if (height := parse_exact(text)) < 0:
        raise InputError("The height of a cut cannot be negative.")
    return height


def parse_tolerance(text: str) -> Tolerance:
    """A number is an absolute tolerance, and a percentage is a share of the minimum.

    >>> parse_tolerance("1%").relative
    Fraction(1, 100)
    """
    relative = text.strip().endswith("%")
    value = parse_exact(text.strip()[:-1].replace(",", ".")) / 100 if relative else parse_exact(text)
    amount = float(value) if value.fraction is None else value.fraction
    return Tolerance(relative=amount) if relative else Tolerance(absolute=amount)


def _arithmetic(plain: str, typed: str) -> Exact:
    """Numerals, brackets and the signs + - * / ^ √, with their usual precedence. Messages quote `typed`.

    >>> print(_arithmetic("√(1^2 + 3^2)/2", typed="sqrt(1² + 3²)/2"))
    sqrt(10)/2
    """
    if len(re.findall("[-+*/^√(]", plain)) > _MAX_SIGNS:
        raise InputError(f"{quoted(typed)} nests or chains more than {_MAX_SIGNS} brackets and signs.")
    # Python parses it, and runs none of it. Its ~ stands in for √, and quotes keep each numeral's digits.
    source = re.sub(r"(?<=\)) *√", "*√", re.sub(_NUMERAL, r"('\g<0>')", plain)).replace("√", "~").replace("^", "**")
    try:
        if re.search("[^-+*/^√() ]", re.sub(_NUMERAL, "", plain)):
            raise SyntaxError
        return _value(ast.parse(source, mode="eval").body)
    except SyntaxError:
        raise InputError(f"{quoted(typed)} is not a number.") from None
    except ZeroDivisionError:
        raise InputError(f"{quoted(typed)} divides by zero.") from None
    except OverflowError:
        raise InputError(f"{quoted(typed)} is too large to work out. Sizes run from 1e-50 to 1e50.") from None


def _value(node: ast.expr) -> Exact:
    match node:
        case ast.Constant(str(numeral)):
            return Exact.of(parse_number(numeral))
        case ast.UnaryOp(ast.Invert(), base):
            return _power(_value(base), _HALF)
        case ast.UnaryOp(sign, operand):
            return _value(operand) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(base, ast.Pow(), exponent):
            return _power(_value(base), _value(exponent))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _bounded(_OPERATORS[type(sign)](_value(left), _value(right)))
    raise SyntaxError


def _power(base: Exact, exponent: Exact) -> Exact:
    if abs(exponent) > _MAX_EXPONENT:
        raise OverflowError
    if exponent < 0:
        return _bounded(1 / _power(base, -exponent))
    if base < 0 and exponent != int(exponent):
        raise SyntaxError
    if exponent - int(exponent) == _HALF and base.fraction is not None:
        base, exponent = Exact.root(base.fraction), exponent * 2
    if exponent != int(exponent):
        return _bounded(math.pow(base, exponent))
    value = Exact.of(1)
    for _ in range(int(exponent)):
        value = _bounded(value * base)
    return value


def _bounded(number: Exact | float) -> Exact:
    """A short text can ask for endless digits or roots, so every step is checked."""
    if len(str(number)) > _MAX_CHARACTERS or (number and not SMALLEST <= abs(float(number)) <= LARGEST):
        raise OverflowError
    return Exact.of(number)
