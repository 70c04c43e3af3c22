"""A format-neutral document. Plain strings are always text: each writer escapes them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ..drawing.layout import TreeLayout

_LONGEST_UNBROKEN = 26
"""In characters, which is about a line on a phone."""
_SIGNS_IN_TEX = str.maketrans({"≈": r"\approx", "×": r"\times", "²": "^2"})


@dataclass(frozen=True)
class Math:
    """A formula, which never holds a label, and how it reads where math cannot be typeset."""

    tex: str
    text: str
    rounded: bool = False
    """Whether it holds a rounded value that no sign marks yet."""


@dataclass(frozen=True)
class Strong:
    line: "Span"


@dataclass(frozen=True)
class Together:
    """A partition, a tree in brackets, or a part of one. It stays on one line, unless it is too long for any."""

    line: "Span"


Span = str | Math | Strong | Together | Sequence["Span"]
Line = Sequence[Span]


@dataclass(frozen=True)
class Heading:
    line: str
    level: Literal[1, 2] = 2


@dataclass(frozen=True)
class Paragraph:
    line: Line


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Span]


@dataclass(frozen=True)
class Code:
    """A command, which must still run after it is copied from the page."""

    text: str


@dataclass(frozen=True)
class Cell:
    line: Span
    minimum: bool = False
    changed: bool = False

    def marked(self, text: str, minimum: str, changed: str) -> str:
        """The cell's text in one format, with its marks. Each mark is a pattern, with %s for the text."""
        text = changed % text if self.changed else text
        return minimum % text if self.minimum else text


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its heading."""

    name: str
    """Part of the table's anchor."""
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    kind: Literal["numbers", "words"] = "words"

    @property
    def marks(self) -> list[str]:
        """Those that some cell has."""
        return [mark for mark in ("minimum", "changed") if any(getattr(c, mark) for cells in self.rows for c in cells)]


@dataclass(frozen=True)
class Figure:
    name: str
    layout: TreeLayout


@dataclass(frozen=True)
class Columns:
    """Things to compare, which stand side by side where there is room."""

    columns: Sequence[Sequence["Block"]]


@dataclass(frozen=True)
class OnOnePage:
    """Blocks that no page break may part."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Paper:
    """What starts on a page of its own, such as one student's sheet. The opening always has the full width."""

    title: str
    opening: Sequence["Block"]
    body: Sequence["Block"]
    two_columns: bool = False

    @property
    def blocks(self) -> list["Block"]:
        return [Heading(self.title, level=1), *self.opening, *self.body]


Simple = Heading | Paragraph | Bullets | Code | Table | Figure
Block = Simple | Columns | OnOnePage | Paper


def formula(*parts: str | Math) -> Math:
    r"""Parts in a row. A string is written as it reads, and its TeX follows from that.

    >>> formula("2√2 × 3²", " ≈ 25.46").tex
    '2\\sqrt{2} \\times 3^2 \\approx 25.46'
    """
    maths = [part if isinstance(part, Math) else Math(_in_tex(part), part) for part in parts]
    return Math("".join(m.tex for m in maths), "".join(m.text for m in maths), any(m.rounded for m in maths))


def _in_tex(text: str) -> str:
    return re.sub(r"√(\d+)", r"\\sqrt{\1}", text).translate(_SIGNS_IN_TEX)


def say(*spans: Span) -> Paragraph:
    return Paragraph(spans)


def row(*cells: Span) -> list[Cell]:
    return [Cell(cell) for cell in cells]


def joined(items: Iterable[Span], separator: Span) -> tuple[Span, ...]:
    return tuple(span for item in items for span in (separator, item))[1:]


def written(
    line: Span,
    escape: Callable[[str], str],
    math: Callable[[Math], str],
    strong: str,
    unbroken: Callable[[str], str] | None = None,
) -> str:
    """A line in one format. `strong` is a pattern, with %s for the text. `unbroken` keeps a text on one line."""

    def write(span: Span) -> str:
        match span:
            case str():
                return escape(span)
            case Math():
                return math(span)
            case Strong(inner):
                return strong % write(inner)
            case Together(inner) if unbroken and " " in (text := plain(inner)) and len(text) <= _LONGEST_UNBROKEN:
                return unbroken(text)
            case Together(inner):
                return write(inner)
        return "".join(map(write, span))

    return write(line)


def plain(line: Span) -> str:
    return written(line, str, lambda math: math.text, "%s")


def flattened(blocks: Iterable[Block]) -> Iterable[Simple]:
    """The blocks one below another, for a format that has neither columns nor pages."""
    for block in blocks:
        match block:
            case Columns(columns):
                yield from flattened(inner for column in columns for inner in column)
            case OnOnePage() | Paper():
                yield from flattened(block.blocks)
            case _:
                yield block


def legend(table: Table, minimum: str, changed: str) -> str:
    """The caption, and how this format shows the marks that the table uses."""
    shown = {"minimum": f"the minimum is {minimum}", "changed": f"new values are {changed}"}
    keys = [shown[mark] for mark in table.marks]
    return f"{table.caption} ({'; '.join(keys)})" if keys else table.caption
