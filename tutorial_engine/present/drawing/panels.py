"""Dendrograms side by side, with their titles and a key: the figure for an SVG, PDF or PNG file."""

from collections.abc import Sequence
from dataclasses import replace

from .dendrogram import dendrogram, key
from .layout import TreeLayout
from .shapes import Group, Picture, Shape, Text, bounds
from .svg import to_svg

_GAP = 12


def to_file(picture: Picture, format: str) -> bytes:
    if format == "svg":
        return f'<?xml version="1.0" encoding="utf-8"?>\n{to_svg(picture, on_paper=True)}\n'.encode()
    from .axes import to_bytes  # matplotlib is slow to load, and the playground has none.

    return to_bytes(picture, format)


def panels(layouts: Sequence[TreeLayout]) -> Picture:
    pictures = [titled(layout, on_page=False) for layout in layouts]
    cell = bounds([shape for picture in pictures for shape in picture.shapes], _GAP)
    columns = _columns(layouts)
    shapes: list[Shape] = []
    for place, picture in enumerate(pictures):
        row, column = divmod(place, columns)
        shapes.append(Group(picture.shapes, "panel", shift=(column * cell.width, row * cell.height)))
    shapes += key(layouts, cell.left + _GAP, cell.top)
    return Picture(shapes, bounds(shapes, _GAP), " ".join(layout.alt for layout in layouts), "dendrogram")


def titled(layout: TreeLayout, *, on_page: bool = True) -> Picture:
    """A dendrogram with its title drawn in, for a format that has no caption to hold it."""
    picture, title = dendrogram(layout, on_page=on_page), layout.title
    if not title:
        return picture
    box = picture.box
    shapes = [*picture.shapes, Text(title, ((box.left + box.right) / 2, box.top - 10), size=13, bold=True)]
    whole = bounds(shapes)
    return replace(picture, shapes=shapes, box=whole._replace(right=max(whole.right, box.right)))


def _columns(layouts: Sequence[TreeLayout]) -> int:
    if len(layouts[0].leaves) > 25:
        return 1
    if len(layouts) == 4:
        return 2
    return 5 if len(layouts) > 9 else 3
