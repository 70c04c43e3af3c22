"""CSV: data that read back to the same labels and values, and a cut with one row for each object."""

import csv
import re
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from io import StringIO

from ...core.dissimilarities import Dissimilarities
from ...core.exact import Exact
from ...core.labels import printable
from ...core.verdict import Cut
from ...reading.table import LABELS_CORNER, POINTS_CORNER

_FORMULA = re.compile(r"\s*(?![-+]\d+(\.\d+)?$)[-+=@]")
"""What a spreadsheet would run. A signed number is harmless."""


def write_csv(data: Dissimilarities) -> str:
    """The points if the data have any, and otherwise the square matrix, in the order in which the rows were given.

    Only a matrix of square roots, as from standardized points, cannot be written exactly. It gets a float's digits.

    >>> from tutorial_engine import from_condensed
    >>> print(write_csv(from_condensed([1.5, "1/3", 2], ["A", "B", "=C"])), end="")
    label,A,B,'=C
    A,0,1.5,1/3
    B,1.5,0,2
    '=C,1/3,2,0
    """
    place = {label: i for i, label in enumerate(data.labels)}
    order = [place[label] for label in data.row_labels]
    rows: Iterable[Iterable[Exact]]
    if data.points is None:
        head = [LABELS_CORNER, *data.row_labels]
        rows = ((data.exact(i, j) for j in order) for i in order)
    else:
        width = len(data.points[0])
        names = "xyz"[:width] if width <= 3 else [f"x{k + 1}" for k in range(width)]
        head = [POINTS_CORNER, *(data.columns or names)]
        rows = (map(Exact.of, data.points[i]) for i in order)
    body = ([label_cell(label), *map(number_cell, row)] for label, row in zip(data.row_labels, rows, strict=True))
    return "".join(",".join(cells) + "\n" for cells in (list(map(label_cell, head)), *body))


def label_cell(label: str) -> str:
    """A cell that stays text in a spreadsheet."""
    return quoted_cell("'" + label if re.match(r"'*[=+@-]", label) else label)


def quoted_cell(text: str) -> str:
    """A cell that no reader takes for a separator or a comment."""
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'[",;|\t\r\n]|^[#>`~]', text) else text


def number_cell(value: Exact) -> str:
    if (fraction := value.fraction) is None:
        return repr(float(value))
    decimal = Context(prec=45).divide(Decimal(fraction.numerator), Decimal(fraction.denominator))
    return f"{decimal:f}" if Fraction(decimal) == fraction else str(fraction)


def cut_csv(cut: Cut) -> str:
    """Rows follow the input. Each partition numbers its clusters from 1, in the order of their first rows."""
    labels, movers = cut.setting.data.row_labels, set(cut.movers)
    columns: dict[str, Iterable[object]] = {"label": [_as_text(label) for label in labels]}
    for number, partition in enumerate(cut.partitions, 1):
        columns[f"partition_{number}"] = cut.assignments_in(partition)
    # The file may travel without the notes, so an unfinished list shows in every row.
    moves, stays = ("yes", "no") if cut.exhaustive else ("yes so far", "not so far")
    columns["moves"] = [moves if label in movers else stays for label in labels]
    if cut.agreement:
        columns["stays"] = cut.agreement.objects.values()

    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue()


def csv_notes(cut: Cut) -> list[str]:
    if any(_FORMULA.match(label) for label in cut.setting.data.labels):
        return ["A label that a spreadsheet would run as a formula has an apostrophe in front."]
    return []


def _as_text(label: str) -> str:
    return printable(f"'{label}" if _FORMULA.match(label) else label)
