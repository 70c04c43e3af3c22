"""Shapes on matplotlib axes, with a point for each pixel. This is the only drawing module that needs matplotlib."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from io import BytesIO
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ...core.labels import printable
from .dendrogram import Frame, key, leaf_labels, tree
from .layout import TreeLayout
from .shapes import Dot, Lines, Picture, Point, Shape, Style, Text, bounds, ungrouped

POINTS_PER_INCH = 72
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def to_bytes(picture: Picture, format: str) -> bytes:
    """A PDF or PNG file. The same picture always gives the same bytes."""
    box, file = picture.box, BytesIO()
    with matplotlib.style.context("default"):
        figure = Figure((box.width / POINTS_PER_INCH, box.height / POINTS_PER_INCH))
        fill(figure.add_axes((0, 0, 1, 1)), picture)
        dots_per_inch = 200 if box.width < 1200 else 100
        figure.savefig(file, format=format, dpi=dots_per_inch, metadata={"CreationDate": None})
    return file.getvalue()


def fill(ax: Axes, picture: Picture) -> None:
    """A whole picture, as large as these axes allow."""
    box, (width, height) = picture.box, _size_in_points(ax)
    ax.set(xlim=(box.left, box.right), ylim=(box.bottom, box.top), aspect="equal")
    ax.set_axis_off()
    _paint(picture.shapes, ax, lambda point: point, scale=min(width / box.width, height / box.height))


def draw(layout: TreeLayout, ax: Axes) -> None:
    """A dendrogram on someone's own axes: x counts leaves, y is the height, and the ticks are real ones."""
    width, height = _size_in_points(ax)
    frame = replace(Frame.fitting(layout, on_page=False), width=width, height=height)
    shapes = tree(frame)
    shapes += key([layout], 0, min(bounds(shapes).top, -6))
    _paint(shapes, ax, lambda point: (point[0] / frame.spacing - 0.5, frame.top * (1 - point[1] / height)))

    leaves = [printable(label.text) for label in leaf_labels(frame)]
    size = min(13, max(5, 0.85 * frame.spacing))
    rotation = 0 if layout.upright_labels else 90
    ax.set_xticks(range(len(leaves)), leaves, rotation=rotation, fontsize=size, parse_math=False)
    ax.set_yticks(*zip(*layout.ticks, strict=True), fontsize=12)
    ax.set_ylabel("Height", fontsize=12)
    ax.set(xlim=(-0.5, len(layout.leaves) - 0.5), ylim=(0, frame.top))
    ax.tick_params(axis="x", length=0, pad=13)
    ax.spines[["top", "right", "bottom"]].set_visible(False)


def _size_in_points(ax: Axes) -> Point:
    return ax.bbox.width * POINTS_PER_INCH / ax.figure.dpi, ax.bbox.height * POINTS_PER_INCH / ax.figure.dpi


def _paint(shapes: Iterable[Shape], ax: Axes, to_data: Callable[[Point], Point], scale: float = 1) -> None:
    # Lines of one style become one artist, since a large tree has thousands.
    drawn: dict[tuple[Style, bool], list[list[Point]]] = {}
    for shape in ungrouped(shapes):
        match shape:
            case Lines(paths, style, closed):
                drawn.setdefault((style, closed), []).extend([to_data(point) for point in path] for path in paths)
            case Dot(at, radius, style):
                edge: dict[str, Any] = {"mec": style.stroke or "none", "mew": style.width * scale, "clip_on": False}
                ax.plot(*to_data(at), "o", ms=2 * radius * scale, mfc=style.fill or "none", zorder=2.5, **edge)
            case Text():
                _text(shape, ax, to_data, scale)
    for (style, closed), lines in drawn.items():
        if closed:
            polygons = Path.make_compound_path(*(Path([*line, line[0]], closed=True) for line in lines))
            ax.add_artist(PathPatch(polygons, zorder=2, **_pen(style, scale)))
        else:
            ends: dict[str, Any] = {"linestyles": "dashed"} if style.dashed else {"capstyle": "projecting"}
            ax.add_collection(LineCollection(lines, **ends, **_pen(style, scale)), autolim=False)


def _pen(style: Style, scale: float) -> dict[str, Any]:
    face = (style.fill, style.fill_opacity) if style.fill else "none"
    return {"facecolor": face, "edgecolor": style.stroke or "none", "linewidth": style.width * scale, "clip_on": False}


def _text(text: Text, ax: Axes, to_data: Callable[[Point], Point], scale: float) -> None:
    pin, (x, y) = text.pin or text.at, text.baseline
    ax.annotate(
        printable(text.text),
        to_data(pin),
        xytext=((x - pin[0]) * scale, (pin[1] - y) * scale),
        textcoords="offset points",
        annotation_clip=False,
        horizontalalignment=_ALIGNMENTS[text.anchor],
        rotation=90 if text.turned else 0,
        rotation_mode="anchor",
        fontsize=text.size * scale,
        fontweight="bold" if text.bold else "normal",
        color=text.colour,
        parse_math=False,
    )
