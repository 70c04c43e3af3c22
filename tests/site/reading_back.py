"""Reading a page's tables and dendrograms back out of its HTML, as a reader sees them.

Each part prints itself, and says whether it agrees with a history from the engine.
"""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from bs4 import BeautifulSoup
from markdown import markdown

from publishing.border_maps import borders_figure, moves_view
from tests.site.drawn_tree import DrawnTree
from tests.site.printed import aligned, name, shows
from tutorial_engine.site.extension import TutorialEngineExtension
from tutorial_engine.site.source import playground_link

DOCS = Path(__file__).parents[2] / "docs"
EXTENSIONS = ["admonition", "pymdownx.details", "pymdownx.superfences"]


def render(address):
    """A page of the tutorial, from its Markdown source."""
    source = (DOCS / f"{address}.md").read_text(encoding="utf-8")
    directives = TutorialEngineExtension()
    directives.views |= {
        "borders": lambda d: borders_figure(d.example),
        "moves": moves_view,
        "playground-link": playground_link,
    }
    return BeautifulSoup(markdown(source, extensions=[directives, *EXTENSIONS]), "html.parser")


def page(site, address):
    """A page of a site that is already built."""
    return BeautifulSoup((site / address / "index.html").read_text(encoding="utf-8"), "html.parser")


def read(html, anchor):
    """What stands at an anchor."""
    return View(_at(html, anchor))


def read_columns(html, anchor):
    """What stands side by side at an anchor."""
    return [View(column) for column in _at(html, anchor).select(".te-column")]


def print_merges(*histories):
    """What the engine says: each cluster formed, and its exact height."""
    for history in histories:
        print(", ".join(f"{name(merge.cluster)} at {merge.height}" for merge in history.merges))


def _at(html, anchor):
    found = html.find_all(id=anchor)
    assert len(found) == 1, f"The page has {len(found)} anchors named {anchor}."
    return found[0]


class View:
    """The matrices, updates, other tables and dendrograms inside an element, in order."""

    def __init__(self, element):
        self.parts = [_part(found) for found in element.select("table, .te-list, svg.te-dendrogram")]
        assert self.parts, "There is nothing here to read."

    def __repr__(self):
        return "\n".join(map(str, self.parts))

    def agrees_with(self, history, **cut):
        """`cut` is clusters= or height=, if the dendrograms are cut."""
        return all(part.agrees_with(history, **cut) for part in self.parts)


def _part(element):
    if element.name == "svg":
        return DrawnTree(element)
    if element.name == "ul":
        return Updates([item.get_text() for item in element.select("li")])
    caption = element.find_parent("figure").figcaption.find(string=True).strip()
    header, *rows = [[_cell(cell) for cell in row.select("th, td")] for row in element.select("tr")]
    titles = [cell.text for cell in header]
    if titles[0] == "Step":
        return Merges(caption, titles, rows)
    if titles[1:] == [row[0].text for row in rows]:
        return Matrix(caption, titles, rows)
    return Points(caption, titles, rows)


def _cell(element):
    classes = element.get("class", [])
    cell = Cell(element.get_text(), minimum="te-minimum" in classes, new="te-changed" in classes)
    # Without the style sheet, bold and italics are the only marks.
    assert (cell.minimum, cell.new) == (bool(element.strong), bool(element.em)), f"{element} is only half marked."
    return cell


@dataclass
class Cell:
    text: str
    minimum: bool
    new: bool

    def __str__(self):
        text = f"{self.text}*" if self.new else self.text
        return f"[{text}]" if self.minimum else text


@dataclass
class Table:
    caption: str
    titles: list[str]
    rows: list[list[Cell]]

    def __str__(self):
        return f"{self.caption}\n{aligned([self.titles, *self.rows])}"


class Points(Table):
    def agrees_with(self, history, **cut):
        data = history.setting.data
        shown = {label.text: tuple(Fraction(cell.text) for cell in cells) for label, *cells in self.rows}
        return shown == {label: tuple(point) for label, point in zip(data.labels, data.points, strict=True)}


class Matrix(Table):
    def agrees_with(self, history, **cut):
        merges_made = len(history.steps) + 1 - len(self.rows)
        step = history.steps[merges_made]
        newest = history.merges[merges_made - 1].cluster if merges_made else None
        if self.titles[1:] != [name(cluster) for cluster in step.clusters]:
            return False
        # The plain matrix of a question has no marks, which would give the answer away.
        marked = merges_made > 0 or any(cell.minimum for row in self.rows for cell in row)
        for i, (_, *cells) in enumerate(self.rows):
            for j, cell in enumerate(cells[:i]):
                pair = (step.clusters[j], step.clusters[i])
                marks = (marked and pair in step.eligible, newest in pair)
                if not shows(cell.text, step.matrix[i][j]) or (cell.minimum, cell.new) != marks:
                    return False
        return True


class Merges(Table):
    def agrees_with(self, history, **cut):
        return len(self.rows) == len(history.steps) and all(
            pair.text == " and ".join(map(name, step.merge.pair))
            and shows(height.text, step.merge.height)
            and choice.text.startswith("yes") == (len(step.eligible) > 1)
            for (_, pair, height, choice), step in zip(self.rows, history.steps, strict=True)
        )


@dataclass
class Updates:
    lines: list[str]

    def __str__(self):
        return "\n".join(self.lines)

    def agrees_with(self, history, **cut):
        results = {
            f"{name(step.merge.cluster)} to {name(update.other)}": update.result
            for step in history.steps
            for update in step.updates
        }
        shown = [line.split(": ") for line in self.lines]
        return all(pair in results and shows(working.rpartition("=")[2], results[pair]) for pair, working in shown)
