"""Plotting from Python."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.dissimilarities import Number
from ..core.errors import InputError
from ..core.exact import Exact
from ..core.history import History
from ..core.multidendrogram import Multidendrogram
from ..core.verdict import Cut
from .drawing.panels import panels
from .explain.trees import lay_out, lay_out_cut, lay_out_multidendrogram

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot(
    tree: History | Cut | Multidendrogram,
    *,
    ax: Axes | None = None,
    clusters: int | None = None,
    height: Number | Exact | None = None,
    mark_ties: bool = False,
) -> Axes:
    """Draw a dendrogram on `ax`, or on a new figure. `clusters` or `height` adds a cut. `mark_ties` marks tied merges.

    A `Cut` that is not unique also gets its movers, and how often each pair is together, as one picture without ticks.

    >>> from matplotlib.figure import Figure
    >>> from tutorial_engine import load_example
    >>> ax = plot(load_example("six-objects").problem.history(), ax=Figure().add_subplot(), clusters=2)
    >>> [label.get_text() for label in ax.get_xticklabels()]
    ['A', 'B', 'C', 'D', 'F', 'E']
    """
    from .drawing.axes import POINTS_PER_INCH, draw, fill

    level = None if height is None else Exact.of(height)
    if isinstance(tree, History):
        layout = lay_out(tree, clusters=clusters, height=level, mark_ties=mark_ties)
    elif isinstance(tree, Cut):
        if clusters is not None or height is not None:
            raise InputError("This cut already has its place, so leave out clusters and height.")
        layout = lay_out_cut(tree, mark_ties=mark_ties)
    elif clusters is None:
        layout = lay_out_multidendrogram(tree, height=level)
    else:
        raise InputError("A multidendrogram is cut at a height, since some numbers of clusters never occur in it.")
    if ax is None:
        from matplotlib import pyplot

        box = panels([layout]).box
        size = (box.width / POINTS_PER_INCH, box.height / POINTS_PER_INCH)
        figure = pyplot.figure(figsize=size, layout=None if layout.movement else "constrained")
        ax = figure.add_axes((0, 0, 1, 1)) if layout.movement else figure.add_subplot()
    if layout.movement:
        fill(ax, panels([layout]))
    else:
        draw(layout, ax)
    return ax
