"""A matrix under the number of its objects. In a PHYLIP file, each row begins with a name."""

import re
from collections.abc import Sequence
from itertools import product

from ..core.errors import InputError
from .numbers import glance, is_number, is_word
from .table import Cells, NumberedLine, Row, gather

# Ways to part a line into a name and values. A name ends at a tab or before a number, or fills ten columns.
_NAMELESS = re.compile(r"()(.*)")
_RELAXED = re.compile(r"\s*([^\t]+(?=\t)|\S+(?: [^\W\d]\S*)*)(.*)")
_STRICT = re.compile(r"([^\t]{1,10})(.*)")


def phylip_table(lines: list[NumberedLine]) -> Cells | None:
    """The rows, if the lines fit the number at their top."""
    if len(lines) < 3 or not re.fullmatch("[0-9]{1,4}", lines[0][1].strip()) or (count := int(lines[0][1])) < 2:
        return None
    lines, named = lines[1:], is_word(lines[1][1].split()[0])
    square, lower, upper = [count] * count, range(count), range(count)[::-1]
    # The lengths of the rows, and whether they include the diagonal.
    shapes = [(square, True), (lower, False), (upper, False), (range(1, count + 1), True), (range(count, 0, -1), True)]
    fit = None
    for parting, (lengths, has_diagonal) in product((_NAMELESS, _RELAXED, _STRICT), shapes):
        if not (rows := _rows(lines, lengths, parting)):
            continue
        first, last = glance([rows[0].cell(1), rows[-1].cells[-1]]) if has_diagonal else (0, 0)
        if parting is _NAMELESS:
            if first == last == 0:
                rows = [Row(row.line, row.cells[1:]) for row in rows]
                return Cells(gather(rows), implied={"input": "matrix", "header": False, "labels": "none"})
        elif named or first == 0 or lengths is square:  # A bare triangle can begin with a whole number too.
            # Pop 1 may be a name, or a name and a value. The right parting has distinct names and an even diagonal.
            sound = first == last and len({row.cell(0) for row in rows}) == count
            fit = rows if sound else fit or rows
            if sound:
                break
    if fit:
        return Cells(gather(fit), implied={"input": "matrix", "header": False, "labels": 1})
    one_column = all(len(content.split()) == 2 for _, content in lines)  # Then the number is its name.
    if named and count <= 2 * len(lines) and not one_column and not re.search("[,;|]", lines[1][1]):
        raise InputError(
            f"This begins like a PHYLIP file of {count} objects, but what follows is not {count} names, "
            "each with its row of a square or a triangle of distances."
        )
    return None


def _rows(lines: list[NumberedLine], lengths: Sequence[int], parting: re.Pattern[str]) -> list[Row]:
    """Rows with so many values each, which may run over several lines. Empty if the lines do not fit."""
    rows, remaining = [], iter(lines)
    for length, (number, content) in zip(lengths, remaining, strict=False):
        if not (parts := parting.match(content)):
            return []
        values = parts[2].split()
        while 0 < len(values) < length and (more := next(remaining, (0, ""))[1].split()):
            if not is_number(more[0]):
                return []
            values += more
        if len(values) != length or any(map(is_word, values[:1])):
            return []
        rows.append(Row(number, [parts[1], *values]))
    return rows if len(rows) == len(lengths) and not next(remaining, None) else []
