"""Documents as Markdown, with pipe tables, math between dollar signs, and each figure inside its own link."""

import re
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator

from ...core.labels import printable
from ..drawing.panels import titled
from ..drawing.shapes import Picture
from ..drawing.svg import to_svg
from ..explain import document
from ..explain.document import Block, Cell, Span, Table, flattened, legend, plain, written

# Entities for the characters that not every dialect lets a backslash escape.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "&#36;", "~": "&#126;", "@": "&#64;", "^": "&#94;"}
_SPECIAL = re.compile(r"[&<>$~@^\\`*\[\]|#]|(?<![^\W_])_|_(?![^\W_])")


def to_markdown(blocks: Iterable[Block]) -> str:
    return "".join(part if isinstance(part, str) else _address(part) for part in markdown_parts(blocks))


def markdown_parts(blocks: Iterable[Block]) -> Iterator[str | Picture]:
    """A picture stands where its address belongs. The playground has no matplotlib, so the browser paints those."""
    for place, block in enumerate(flattened(blocks)):
        yield "\n" if place else ""
        match block:
            case document.Heading(text, level):
                yield f"{'#' * level} {escape(text)}"
            case document.Paragraph(line):
                yield _opening(line)
            case document.Bullets(items):
                yield "\n".join(f"- {_opening(item)}" for item in items)
            case document.Code(text):
                yield f"    {printable(text)}"
            case Table():
                yield _table(block)
            case document.Figure(_, layout):
                # pandoc prints the first words as a caption, so the long description goes in the quotation marks.
                description = escape(layout.alt).replace('"', "&quot;")
                yield from ("![Dendrogram](", titled(layout), f' "{description}")')
        yield "\n"


def _address(picture: Picture) -> str:
    """PNG, which every program takes. If our font lacks a letter, SVG, which uses the reader's fonts."""
    from ..drawing.axes import to_bytes

    with warnings.catch_warnings(record=True, action="always") as caught:
        kind, content = "png", to_bytes(picture, "png")
    if any("missing from font" in str(warning.message) for warning in caught):
        kind, content = "svg+xml", to_svg(picture, on_paper=True).encode()
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda match: _ENTITIES.get(match[0], "\\" + match[0]), printable(text))


def _opening(line: Span) -> str:
    """A line that starts a block, where a label such as "1." or "-" would open a list."""
    text = written(line, escape, lambda math: f"${math.tex}$", "**%s**")
    return re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+]))", r"\1\\", text, count=1)


def _table(table: Table) -> str:
    rows = [list(map(escape, table.header)), *(list(map(_cell, cells)) for cells in table.rows)]
    # pandoc shares a wide table's width among the columns in proportion to their dashes.
    dashes = ["-" * min(40, 2 + max(map(len, column))) for column in zip(*rows, strict=True)]
    rows.insert(1, [f"{rule}:" if i and table.kind == "numbers" else f":{rule}" for i, rule in enumerate(dashes)])
    caption = escape(legend(table, "in bold", "in italics"))
    return f"{caption}:\n\n" + "\n".join(f"| {' | '.join(texts)} |" for texts in rows)


def _cell(cell: Cell) -> str:
    """Its formulas are plain text, since some slide programs leave a cell empty if it holds math."""
    return cell.marked(escape(plain(cell.line)), "**%s**", "*%s*")
