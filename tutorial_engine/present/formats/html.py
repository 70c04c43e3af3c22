"""Documents as HTML. It reads well with no styles or scripts, as in a notebook; the site adds both."""

from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files

from ..drawing.dendrogram import dendrogram
from ..drawing.markup import escape, tag
from ..drawing.shapes import Picture
from ..drawing.svg import to_svg
from ..explain import document
from ..explain.document import Block, Cell, Figure, Math, Span, Table, plain, written
from .latex import table_latex
from .markdown import to_markdown

IdFor = Callable[[str], str | None]
"""Gives the id for a table or figure with this name."""
_MARK_NAMES = {"minimum": "minimum", "changed": "new"}


class HtmlWriter:
    offers_copies = True
    """Whether a table carries its Markdown and LaTeX, for the copy buttons."""
    table_style: str | None = None
    cell_style: str | None = None

    def __init__(self, anchor: IdFor = lambda name: None, tex_attribute: str = "data-tex") -> None:
        self._anchor, self._tex_attribute = anchor, tex_attribute

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        match block:
            case document.Heading(text, level):
                return tag("h1" if level == 1 else "p", self.line(document.Strong(text)), class_="te-heading")
            case document.Paragraph(line):
                return tag("p", self.line(line))
            case document.Bullets(items):
                return tag("ul", "".join(tag("li", self.line(item)) for item in items), class_="te-list")
            case document.Code(text):
                return tag("pre", tag("code", self.text(text)))
            case Table():
                return self._table(block)
            case Figure():
                return self.figure(block)
            case document.Columns(columns):
                cells = "".join(tag("div", self.blocks(column), class_="te-column") for column in columns)
                wide = any(isinstance(inner, Figure) and len(inner.layout.leaves) > 12 for inner in columns[0])
                return tag("div", cells, class_=None if wide else "te-columns")
            case document.OnOnePage(blocks):
                return tag("div", self.blocks(blocks), style="break-inside:avoid")
            case document.Paper():
                return tag("div", self.blocks(block.blocks), style="break-before:page")

    def line(self, line: Span) -> str:
        return written(line, self.text, self._math, "<strong>%s</strong>", self._unbroken)

    def text(self, text: str) -> str:
        return escape(text)

    def figure(self, figure: Figure) -> str:
        return figure_html(dendrogram(figure.layout), figure.layout.title, self._anchor(figure.name))

    def caption(self, table: Table) -> str:
        keys = "".join(tag("span", _MARK_NAMES[mark], class_=f"te-key te-{mark}") for mark in table.marks)
        return f"{self.text(table.caption)} {keys}".rstrip()

    def _math(self, math: Math) -> str:
        return tag("span", self.text(math.text), **{self._tex_attribute: math.tex})

    def _unbroken(self, text: str) -> str:
        return tag("span", self.text(text), class_="te-partition")

    def _table(self, table: Table) -> str:
        header = "".join(self._head(title, "col") if title else self._cell(Cell("")) for title in table.header)
        rows = [self._head(first.line, "row") + "".join(map(self._cell, rest)) for first, *rest in table.rows]
        content = tag("thead", tag("tr", header)) + tag("tbody", "".join(tag("tr", cells) for cells in rows))
        grid = tag("table", content, style=self.table_style, class_=f"te-{table.kind}")
        return tag(
            "figure",
            tag("figcaption", self.caption(table)) + tag("div", grid, class_="te-scroll"),
            class_="te-table",
            id=self._anchor(table.name),
            data_markdown=to_markdown([table]) if self.offers_copies else None,
            data_latex=table_latex(table) if self.offers_copies else None,
        )

    def _head(self, line: Span, scope: str) -> str:
        return tag("th", self.line(line), style=self.cell_style, scope=scope)

    def _cell(self, cell: Cell) -> str:
        content = cell.marked(self.line(cell.line), "<strong>%s</strong>", "<em>%s</em>")
        marks = [f"te-{mark}" for mark in _MARK_NAMES if getattr(cell, mark)]
        return tag("td", content, style=self.cell_style, class_=" ".join(marks) or None)


def to_html(blocks: Iterable[Block], anchor: IdFor = lambda name: None) -> str:
    return HtmlWriter(anchor).blocks(blocks)


def to_page(blocks: Sequence[Block]) -> str:
    """A page that needs no other file. Its opening words are its title."""
    titles = (plain(block.line) for block in blocks if isinstance(block, document.Heading | document.Paragraph))
    return page_html(next(titles, "Tied Distances"), to_html(blocks), ["views"])


def assets_html(names: Sequence[str]) -> str:
    """The site's own styles and scripts of these names, to stand inside a page."""
    folder, kinds = files("tutorial_engine") / "site/assets", {"style": "css", "script": "js"}
    return "".join(tag(kind, (folder / f"{name}.{kinds[kind]}").read_text("utf-8")) for name in names for kind in kinds)


def page_html(title: str, body: str, assets: Sequence[str]) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">' + tag("title", escape(title))
    content = tag("head", head + assets_html(assets)) + tag("body", tag("main", body), class_="te-page")
    return f"<!doctype html>\n{tag('html', content, lang='en')}\n"


line_html = HtmlWriter().line


def figure_html(picture: Picture, caption: str = "", anchor: str | None = None) -> str:
    heading = tag("figcaption", escape(caption)) if caption else ""
    return tag("figure", heading + to_svg(picture), class_="te-figure", id=anchor)
