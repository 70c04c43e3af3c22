"""A layout as shapes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .height_labels import Bar, height_labels
from .layout import Link, Mark, TreeLayout, shortened
from .movers import mover_marks, together
from .shapes import ACCENT, AXIS, MUTED, SIGNAL, Box, Dot, Group, Lines, Picture, Point, Shape, Style, Text, bounds

_HEIGHT_ON_A_PAGE = 180
_MOST_LABELS_ON_A_PAGE, _MOST_LABELS_IN_A_FILE = 60, 400
_LEAF_SIZE, _CROWDED, _WIDEST_SQUARE = 13, 10, 900
_OVERHANG = 42
"""How far a height label may reach past the right of the frame."""
_TOUCHING = 2.5
"""A bar as near as this to the dashed line looks joined to it."""
_MARK_NAMES: dict[Mark, str] = {
    "contested": "contested: another eligible pair held one of these clusters",
    "tied": "tied, but not contested",
}


@dataclass(frozen=True)
class Frame:
    """The rectangle that a tree fills. Its top left corner is at (0, 0)."""

    layout: TreeLayout
    width: float
    height: float
    top: float
    """The height in the tree at which the frame ends."""
    labelled: bool = True

    @classmethod
    def fitting(cls, layout: TreeLayout, *, on_page: bool) -> "Frame":
        """A page has less room than a file, so it leaves out the labels sooner."""
        n = len(layout.leaves)
        labelled = n <= (_MOST_LABELS_ON_A_PAGE if on_page else _MOST_LABELS_IN_A_FILE)
        if not labelled:
            width = 600.0 if on_page else 1600.0
        elif layout.upright_labels:
            widest = max(Text(shortened(leaf), (0, 0), size=_LEAF_SIZE, bold=True).box.width for leaf in layout.leaves)
            width = n * max(34, widest + 6)
        else:
            width = n * (34 if n <= 12 else 14)
        if layout.movement:
            width = min(width, _WIDEST_SQUARE)
        if on_page:
            return cls(layout, max(width, 200), _HEIGHT_ON_A_PAGE, layout.ticks[-1][0], labelled)
        return cls(layout, max(width, 280), max(width / 3.4, 220), layout.ticks[-1][0], labelled)

    @property
    def spacing(self) -> float:
        return self.width / len(self.layout.leaves)

    def x(self, leaf: float) -> float:
        return (leaf + 0.5) * self.spacing

    def y(self, height: float) -> float:
        return self.height * (1 - height / self.top)

    def at(self, leaf: float, height: float) -> Point:
        return self.x(leaf), self.y(height)

    def bar(self, link: Link) -> Bar:
        return Bar(link.text, self.x(link.legs[0][0]), self.x(link.legs[-1][0]), self.y(link.height))

    def is_squeezed(self, cut: float) -> bool:
        """Whether a line at this height would touch bars on both sides, and so blur them into one."""
        near = [link.height for link in self.layout.links if abs(self.y(link.height) - self.y(cut)) < _TOUCHING]
        return bool(near) and min(near) <= cut < max(near)


def dendrogram(layout: TreeLayout, *, on_page: bool = True, movable_cut: bool = False, height: float = 0) -> Picture:
    """The tree with its axis and leaves, but no title. A movable cut is one that a script will put in place."""
    frame = Frame.fitting(layout, on_page=on_page)
    frame = replace(frame, height=height or frame.height)
    # A movable cut takes its text up and down the right margin, so labels must stay out of that.
    middle = [_cut(frame, 0), *tree(frame, overhang=0)] if movable_cut else tree(frame)
    axis = y_axis({frame.y(value): text for value, text in layout.ticks}, 0, frame.height, "Height")
    shapes, labels = [*axis, *middle], leaf_labels(frame)
    if layout.movement:
        shapes += mover_marks(layout.movement, frame.spacing, frame.height + 13)
        shapes.append(Group(labels, shift=(0, bounds(shapes).bottom - frame.height - 11)))
        square = together(layout.movement, layout.clusters, labels, frame.spacing)
        shapes.append(Group(square, shift=(0, bounds(shapes).bottom + 2)))
    else:
        shapes += labels
    # Room for labels is left whether they use it or not, so that trees side by side shrink alike.
    box = bounds(shapes)
    box = box._replace(top=min(box.top, -21), right=max(box.right, frame.width + _OVERHANG + 3))
    return Picture(shapes, box, layout.alt, "dendrogram")


def thumbnail(layout: TreeLayout) -> Picture:
    """The bare tree."""
    frame = Frame(layout, 280, _HEIGHT_ON_A_PAGE, layout.top or 1)
    links = [_link(frame, link, 6 if len(layout.leaves) <= 12 else 2) for link in layout.links]
    box = Box(-4, -20, frame.width + 4, frame.height + 6)
    return Picture(links, box, layout.alt, "thumbnail")


def tree(frame: Frame, overhang: float = _OVERHANG) -> list[Shape]:
    """The merges with their marks and heights, and the cut with its clusters."""
    layout = frame.layout
    drawn: list[Shape] = [] if layout.cut is None else [_cut(frame, layout.cut)]
    drawn += [_link(frame, link, 1.4 if frame.spacing < _CROWDED else 2.4) for link in layout.links]
    drawn += [dot for link in layout.links for dot in _dots(frame, link)]
    bars = [frame.bar(link) for link in layout.links if link.text]
    bands = [_band(frame, link, link.band_top) for link in layout.links if link.band_top is not None]
    clusters = [_cluster(frame, first, last) for first, last in layout.clusters]
    room = Box(2, 0, frame.width + overhang, frame.height)
    cut_y = None if layout.cut is None or frame.is_squeezed(layout.cut) else frame.y(layout.cut)
    return [*bands, *drawn, *height_labels(bars, drawn, room, cut_y), *clusters]


def leaf_labels(frame: Frame) -> list[Text]:
    if not frame.labelled:
        return []
    size = min(_LEAF_SIZE, frame.spacing)
    leaves = {frame.x(place): shortened(leaf) for place, leaf in enumerate(frame.layout.leaves)}
    if frame.layout.upright_labels:
        return [Text(leaf, (x, frame.height + 20), "middle", "leaf", size, bold=True) for x, leaf in leaves.items()]
    return [Text(leaf, (x, frame.height + 13), "end", "leaf", size, turned=True) for x, leaf in leaves.items()]


def key(layouts: Sequence[TreeLayout], left: float, bottom: float) -> list[Shape]:
    """What the marks in these layouts mean, a line for each."""
    used = {link.mark for layout in layouts for link in layout.links}
    shapes: list[Shape] = []
    for line, mark in enumerate(mark for mark in reversed(_MARK_NAMES) if mark in used):
        y = bottom - 8 - 17 * line
        shapes += [_mark(mark, (left + 6, y), 5.5), Text(_MARK_NAMES[mark], (left + 18, y), "start", size=11)]
    return shapes


def y_axis(ticks: dict[float, str], top: float, bottom: float, title: str) -> list[Shape]:
    """An axis at x = 0. `ticks` has the text for each y."""
    shapes: list[Shape] = [Lines([((0, top), (0, bottom))], AXIS)]
    for y, text in ticks.items():
        shapes.append(Group([Lines([((-4, y), (0, y))], AXIS), Text(text, (-7, y), "end")], "tick"))
    return [*shapes, Text(title, (bounds(shapes).left - 9, (top + bottom) / 2), turned=True)]


def _link(frame: Frame, link: Link, width: float) -> Lines:
    legs = [(frame.at(x, foot), frame.at(x, link.height)) for x, foot in link.legs]
    bar = (legs[0][-1], legs[-1][-1])
    if link.below_cut:
        return Lines([bar, *legs], Style("link", ACCENT, width))
    return Lines([bar, *legs], Style("link above-cut", MUTED, width / 2))


def _band(frame: Frame, link: Link, top: float) -> Lines:
    bar = frame.bar(link)
    box = Box(bar.left, frame.y(top), bar.right, bar.y)
    return Lines([box.corners], Style("band", fill=ACCENT, fill_opacity=0.2), closed=True)


def _dots(frame: Frame, link: Link) -> list[Shape]:
    middle, dots = frame.bar(link).middle, list[Shape]()
    if link.text and link.mark != "contested":
        # Merges at one height share a bar, and only their dots tell them apart.
        dots.append(Dot(middle, 3, Style("joint", fill=ACCENT if link.below_cut else MUTED)))
    if link.mark:
        dots.append(_mark(link.mark, middle, 3.5 if frame.spacing < _CROWDED else 5.5))
    return dots


def _mark(mark: Mark, at: Point, radius: float) -> Shape:
    if mark == "contested":
        return Dot(at, radius, Style("contested", fill=SIGNAL)).as_diamond()
    return Dot(at, radius, Style("tied", SIGNAL, radius / 4))


def _cut(frame: Frame, height: float) -> Group:
    line = Lines([((0, 0), (frame.width, 0))], Style("cut-line", SIGNAL, 1.5, dashed=True))
    text = Text(frame.layout.cut_text, (frame.width + 3, 0), "start", "cut-text", colour=SIGNAL, pin=(frame.width, 0))
    # The line can go only if the bars under the leaves show the cut.
    shapes: list[Shape] = [text] if frame.layout.clusters and frame.is_squeezed(height) else [line, text]
    return Group(shapes, "cut", shift=(0, frame.y(height)))


def _cluster(frame: Frame, first: int, last: int) -> Lines:
    """A bar under the leaves of one cluster, which stops short of the next."""
    overhang = min(0.32 * frame.spacing, frame.spacing / 2 - 3.5)
    middle, y = frame.x((first + last) / 2), frame.height + 7
    reach = max(0.1, frame.x(last) + overhang - middle)
    return Lines([((middle - reach, y), (middle + reach, y))], Style("cut-cluster", SIGNAL, 3))
