"""A saved tree: SciPy's linkage matrix, scikit-learn's children and distances, or R's `merge` and `height`."""

from ...core.errors import InputError
from ...reading.numbers import is_number, value_of
from ...reading.options import Options
from ...reading.splitting import read_cells
from ...typed_numbers import read_number
from .linkage_matrix import LinkageRow

_MAX_LENGTH = 2_000_000
_EXPECTED = "A tree has a row for each merge: two clusters, as SciPy, scikit-learn or R numbers them, and a height."


def read_tree(text: str) -> tuple[list[LinkageRow], float]:
    """The rows in a file's text, with or without a header and row numbers, and half a unit in its last decimal.

    >>> read_tree('"","X1","X2","height"\\n"1",-1,-3,1.5\\n"2",-2,1,4')[0]
    [(0.0, 2.0, 1.5, None), (1.0, 3.0, 4.0, None)]
    """
    if len(text) > _MAX_LENGTH:
        raise InputError(f"The file is too large for a tree. The limit is {_MAX_LENGTH:,} characters.")
    header, body = _header_and_body(text)
    from_r = sum(cell.startswith("-") for cell in body[0]) == 2
    has_row_numbers = len(body[0]) == (4 if from_r else 5) or header[:1] == [""] or 0 < len(header) < len(body[0])
    if has_row_numbers and not body[0][0].startswith("-"):
        body = [cells[1:] for cells in body]
    counts_from_0 = any(value_of(cell, thousands="") == 0 for cells in body for cell in cells[:2])
    if len(body[0]) not in ((2, 3) if from_r else (3, 4) if counts_from_0 else (4,)):
        raise InputError(f"Cannot tell what the tree's columns hold. {_EXPECTED}")
    if from_r and not body[0][0].startswith("-"):
        body = [[*cells[1:], cells[0]] for cells in body]  # The height came first.
    decimals = max(read_number(cells[2]).decimals or 0 for cells in body) if body[0][2:] else 0
    values = [[float(value_of(cell, thousands="")) for cell in cells] for cells in body]
    rows = [_from_r(row, len(body) + 1) if from_r else (row[0], row[1], row[2], [*row, None][3]) for row in values]
    return rows, 0.5 * 10.0**-decimals


def _from_r(values: list[float], objects: int) -> LinkageRow:
    """R writes -i for object i, and i for the cluster that merge i formed. Both count from 1."""
    if any(number == 0 or number < -objects for number in values[:2]):
        raise InputError(f"In R's merge, objects are numbered from -1 to -{objects}, and merges from 1.")
    first, second = (-number - 1 if number < 0 else objects + number - 1 for number in values[:2])
    return first, second, values[2] if values[2:] else None, None


def _header_and_body(text: str) -> tuple[list[str], list[list[str]]]:
    lines = [row.cells for row in read_cells(text, Options(input="points")).rows]
    header: list[str] = []
    # pandas numbers the columns, and no linkage matrix can start with a cluster of three.
    while lines and (lines[0] == ["0", "1", "2", "3"] or not all(map(is_number, lines[0]))):
        header = lines.pop(0)
    if not lines:
        raise InputError(f"The tree has no rows of numbers. {_EXPECTED}")
    for number, cells in enumerate(lines, 1):
        if len(cells) != len(lines[0]) or not all(map(is_number, cells)):
            raise InputError(f"Row {number:,} of the tree is not {len(lines[0])} numbers, as the first is. {_EXPECTED}")
    return header, lines
