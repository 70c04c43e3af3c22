"""Data written as in a textbook or a program, rather than as a table."""

import re
from collections.abc import Iterable
from math import isqrt
from typing import Any

from .numbers import glance, is_number
from .options import Options
from .shapes import SAMPLE, resemblance
from .table import Cells, Row, gather

_MAX_LENGTH = 1_000_000
_PAIR = re.compile(r"\w{0,20}\(([^,()]+),([^,()]+)\) *[=:] *([^\s=;]*[^\s=;,.])[\s,;.]*(?:and\s+)?")
_POINT = re.compile(r"(\w{0,200}) ?[=:]? ?\(([^()]+)\)[\s,;.]*(?:and\s+)?")
_LIST = re.compile(r"\[([^\[\]]*)\][\s,]*")
_IN_CODE = re.compile(r"(?:\w+ *= *)?(?:[\w.]*array\(\s*)?[\[{](.*)[\]}]\)?", re.DOTALL)
# A word, with its number if it ends a title such as Exercise 3, or anything in quotes.
_WORD = re.compile(r"(?<!\d)(?<!\d\.)[^\W\d][\w.]*(?: [\d.]+(?=:|\r?\n))?|\"[^\"\n]*\"|'[^'\n]*'")
_BETWEEN = re.compile(r"[\s;:=|()\[\]{}]+")


def written_out(text: str, options: Options) -> Cells | None:
    """The rows in `d(A,B) = 1`, in `A(1, 2) B(3, 4)`, in `[[0, 1], [1, 0]]` or in `1, 4 and 7`."""

    def table(rows: Iterable[Iterable[str]], *notes: str, **implied: Any) -> Cells:
        numbered = gather((Row(number, cells) for number, cells in enumerate(rows, 1)))
        return Cells(numbered, noun="Item", implied={"header": False, **implied}, notes=list(notes))

    if len(text) > _MAX_LENGTH:
        return None
    text = text.strip()
    if pairs := _repeated(_PAIR, text):
        return table(pairs, input="pairs", similarity=False if text.lower().startswith("d") else None)
    points = [[label, *inside.split(",")] for label, inside in _repeated(_POINT, text)]
    if len(points) > 1 and all(is_number(cell.strip()) for point in points for cell in point[1:]):
        width = max(map(len, points))
        if any(label for label, *_ in points):
            return table(points, input="points", labels=1, columns=f"2-{width}")
        return table((point[1:] for point in points), input="points", labels="none", columns=f"1-{width - 1}")
    outer = _IN_CODE.fullmatch(text) if "'" not in text else None
    lists = _repeated(_LIST, outer[1].strip() if "[" in outer[1] else f"[{outer[1]}]") if outer else []
    if len(lists) < 2 and options.input in (None, "matrix") and (square := _square_in(text)):
        note = f"{len(square) ** 2:,} numbers were read as a square matrix, from its diagonal of zeros."
        names = list(dict.fromkeys(word[1:-1] for word in _WORD.findall(text) if word[0] in "\"'"))
        head = [names] if len(names) == len(square) else []
        return table(head + square, note, input="matrix", header=bool(head), labels="none")
    if lists:
        return table(inside.replace(",", " ").replace(" and ", " ").split() for (inside,) in lists)
    items = re.split(r",? and |, ", text.removesuffix(".")) if " and " in text else []
    return table([items]) if items and all(map(is_number, items)) else None


def _square_in(text: str) -> list[list[str]]:
    """The rows of n² numbers that mirror about a diagonal of zeros, whatever words and brackets surround them.

    A few may fail to mirror, so that a slip is reported as one. The number n may stand beside them, as in R's matrix().
    """
    stretches = _WORD.split(re.sub(r"(?m)^ *\[\d+\] ", "", text))
    stretch = max(stretches, key=lambda stretch: len(re.sub(r"\D+", "", stretch)))
    bracketed = re.search(r"[(\[{](?!\d*[)\]])", stretch)
    # A comma is a decimal mark where something else parts the numbers, and no space follows it.
    decimal_commas = not bracketed and re.search("[ ;]", stretch.strip()) and not re.search(r",\s", stretch)
    lines = (stretch if decimal_commas else stretch.replace(",", " ")).splitlines()
    rows = [[word.removesuffix(".") for word in _BETWEEN.split(line) if word.strip("<-.")] for line in lines]
    cells, widths = [cell for row in rows for cell in row], [len(row) for row in rows if row]
    # Lines of numbers are a table already if they stand under names or are equally long.
    if not bracketed and len(widths) > 1 and (len(stretches) > 1 or min(widths) == max(widths) > 1):
        return []
    size = isqrt(len(cells))
    while len(cells) > size**2 and str(size) in (cells[0], cells[-1]):
        cells.pop(0 if cells[0] == str(size) else -1)
    # One row of a table may mirror by chance, but then the other rows hold as many numbers.
    stretches.remove(stretch)
    others = len(re.findall(r"\d[\d.]*", " ".join(stretches)))
    if size < 3 or len(cells) > size**2 or others > size + 1:
        return []
    rows = [cells[start : start + size] for start in range(0, len(cells), size)]
    sample = [glance(row) for row in rows[:SAMPLE]]
    zeros, mirrored = resemblance(sample)
    return rows if zeros == 1 and mirrored > 0.5 and any(map(any, sample)) else []


def _repeated(pattern: re.Pattern[str], text: str) -> list[tuple[str, ...]]:
    """The groups of each match, if matches cover the whole text."""
    found, place = [], 0
    while match := pattern.match(text, place):
        found.append(match.groups())
        place = match.end()
    return found if place == len(text) else []
