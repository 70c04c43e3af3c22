"""What the marks in a table's values mean: whether 1,234 holds decimals or thousands, and what % and ≈ stand for."""

import re
from dataclasses import replace

from ..core.errors import Choice
from .doubts import DoubtKind
from .labels import quoted
from .layout import Layout
from .table import Row

_NOTES = {
    "%": "Percentages were read as shares, so 5% is 0.05.",
    "≈": "Values marked ≈ were read as printed, unless an exact fraction stood beside them.",
}
_HUNDREDS = r"(?<![\d.,])[1-9]\d\d(?![\d.,])"


def _either_way(mark: str) -> str:
    return rf"(?<![\d.,'’])(?<!\d\s)[1-9]\d{{0,2}}[{mark}]\d{{3}}(?![\d.,eE])"


def _surely_decimal(mark: str, other: str) -> str:
    """1.5, 1.2345, 0.123, 1234.567, 1,234.567 and 1,234,567 all show that the point is the decimal mark."""
    return (
        rf"[{mark}](?:\d\d?|\d{{4,}})(?![\d.,])|(?:(?<!\d)0|\d{{4}}|\d[{other}\s'’]\d{{3}})[{mark}]\d"
        rf"|[{other}]\d{{3}}[{other}]\d"
    )


def find_marks(layout: Layout) -> Layout:
    """The layout with its mark for thousands, which is the comma unless something shows otherwise."""
    table, semicolons = layout.table, layout.table.separator == ";"

    def find(pattern: str, mark: str = "") -> tuple[Row, str] | None:
        """The first match among the values. Rows without the mark are passed over quickly."""
        for row in layout.body:
            if mark in row.packed and (match := re.search(pattern, "\0".join(row.pick(layout.value_columns)))):
                return row, match[0]
        return None

    layout = layout.noting(*(note for sign, note in _NOTES.items() if find(sign, sign)))
    under_comma = replace(layout, thousands="" if table.stored_numbers else ".")
    if layout.options.decimal:
        return layout if layout.options.decimal == "point" else under_comma
    if table.separator not in (";", "\t") and not find(",", ","):
        return layout
    comma = bool(find(_surely_decimal(",", "."), ",") or find(r"\.\d{3}\.\d", "."))
    point = not table.stored_numbers and bool(find(_surely_decimal(".", ","), "."))
    point = point or bool(find(r",\d{3},\d|[$£] ?\d{1,3},\d{3}", ","))
    if comma != point:
        return under_comma if comma else layout
    with_comma = find(_either_way(","), ",")
    with_point = None if table.stored_numbers else find(_either_way("."), ".")
    # Beside 817, 3.313 may well be thousands. Beside 0 and 2.500, it is not.
    hundreds = semicolons and find(_HUNDREDS)
    if table.separator == "\t" and with_point:  # Among points, the two must stand in one column.
        texts = ("\0".join(column.cells) for column in layout.features)
        together = any(re.search(_either_way("."), text) and re.search(_HUNDREDS, text) for text in texts)
        hundreds = find(_HUNDREDS) if together or layout.kind != "points" else None
    if with_comma and semicolons and not (point or with_point or hundreds):
        return under_comma.noting(f"Commas were read as decimal marks, as in {with_comma[1]}.")
    if doubtful := with_comma or (with_point if comma or hundreds else None):
        row, cell = doubtful
        whole, decimals = re.sub("[.,]", "", cell), cell.replace(",", ".")
        point_gives, comma_gives = (whole, decimals) if "," in cell else (decimals, whole)
        choices = Choice("decimal", "point", point_gives), Choice("decimal", "comma", comma_gives)
        return layout.asking(DoubtKind.DECIMAL, choices, quoted(cell), at=row)
    return layout
