"""Documents as plain text for a terminal."""

from collections.abc import Iterable
from textwrap import fill
from unicodedata import combining, east_asian_width

from ...core.labels import printable
from ..explain import document
from ..explain.document import Block, Cell, Simple, Table, flattened, legend, plain


def to_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, flattened(blocks)))) + "\n"


def _block(block: Simple) -> str:
    match block:
        case document.Heading(text, level):
            return f"{printable(text)}\n{('=' if level == 1 else '-') * _width(printable(text))}"
        case document.Paragraph(line):
            return fill(printable(plain(line)), 100, break_long_words=False, break_on_hyphens=False)
        case document.Bullets(items):
            return "\n".join(f"  {printable(plain(item))}" for item in items)
        case document.Code(text):
            return f"    {printable(text)}"
        case Table():
            return _table(block)
    return ""  # A terminal shows no figure.


def _table(table: Table) -> str:
    numeric = table.kind == "numbers"
    rows = [[printable(title) + "  " if numeric else printable(title) for title in table.header]]
    rows += [[_cell(cell, numeric) for cell in cells] for cells in table.rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [printable(legend(table, "in [brackets]", "starred")) + ":"]
    for texts in rows:
        gaps = [" " * (width - _width(text)) for text, width in zip(texts, widths, strict=True)]
        padded = [gaps[i] + text if numeric and i else text + gaps[i] for i, text in enumerate(texts)]
        lines.append(("  " + "  ".join(padded)).rstrip())
    return "\n".join(lines)


def _cell(cell: Cell, numeric: bool) -> str:
    text = printable(plain(cell.line))
    marks = ""
    if cell.minimum:
        text, marks = f"[{text}", "]"
    if cell.changed:
        marks += "*"
    return text + (marks.ljust(2) if numeric else marks)


def _width(text: str) -> int:
    return sum(0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1 for char in text)
