"""Points in the plane, with clusters drawn as nested outlines."""

from collections.abc import Sequence
from math import ceil, floor

from ...core.dissimilarities import Dissimilarities
from ...core.labels import Cluster
from ...core.metrics import LENGTHS
from .dendrogram import y_axis
from .layout import tick_step
from .shapes import ACCENT, AXIS, PAPER, Dot, Lines, Picture, Point, Shape, Style, Text, bounds, outline

_SIZE, _DOT, _RING = 250, 9, 5


def can_plot(data: Dissimilarities) -> bool:
    """Only points with one or two coordinates are drawn. A matrix may have no picture at all."""
    return data.points is not None and len(data.points[0]) <= 2 and data.metric in LENGTHS


def scatter(data: Dissimilarities, clusters: Sequence[Cluster] = (), rings: int = 0, height: float = _SIZE) -> Picture:
    """Both axes share one scale, so that distances look true. Room is left for `rings` nested outlines."""
    assert data.points
    on_a_line = len(data.points[0]) == 1
    xs = [float(point[0]) for point in data.points]
    ys = [0.0 if on_a_line else float(point[1]) for point in data.points]
    extent = max(max(xs) - min(xs), (max(ys) - min(ys)) * (_SIZE / height)) or 1
    scale, step = _SIZE / extent, tick_step(extent)
    room = (_DOT + 10 + _RING * max(rings, len(clusters))) / scale
    # The axes meet at (0, 0), and run from these values to those.
    x_from, y_from, x_to, y_to = min(xs) - room, min(ys) - room, max(xs) + room, max(ys) + room

    def at(x: float, y: float) -> Point:
        return (x - x_from) * scale, (y_from - y) * scale

    def round_values(low: float, high: float) -> list[float]:
        return [i * step for i in range(ceil(low / step), floor(high / step) + 1)]

    titles, (right, top) = data.columns or ("x", "y"), at(x_to, y_to)
    ticks = {at(x, 0)[0]: f"{x:.12g}" for x in round_values(x_from, x_to)}
    shapes: list[Shape] = [Lines([((0, 0), (right, 0)), *(((x, 0), (x, 4)) for x in ticks)], AXIS)]
    shapes += [*(Text(text, (x, 13)) for x, text in ticks.items()), Text(titles[0], (right / 2, 29))]
    if not on_a_line:
        shapes += y_axis({at(0, y)[1]: f"{y:.12g}" for y in round_values(y_from, y_to)}, top, 0, titles[1])
    centres = {name: at(x, y) for name, x, y in zip(data.labels, xs, ys, strict=True)}
    shapes += [*_outlines(centres, clusters), *_dots(centres)]
    box = bounds(shapes)
    return Picture(shapes, box._replace(top=min(box.top, top)), _alt(data, clusters), "scatter")


def _outlines(centres: dict[str, Point], clusters: Sequence[Cluster]) -> list[Lines]:
    """Each outline runs one ring outside those that it holds."""
    radii, outlines = dict.fromkeys(centres, _DOT), []
    for cluster in clusters:
        for name in cluster:
            radii[name] += _RING
        corners = outline([(centres[name], radii[name]) for name in cluster])
        outlines.append(Lines([corners], Style("outline", ACCENT, fill=ACCENT, fill_opacity=0.07), closed=True))
    return outlines[::-1]


def _dots(centres: dict[str, Point]) -> list[Shape]:
    """A single letter fits inside its dot. Objects in one place share a dot."""
    shapes: list[Shape] = []
    style = Style("dot", fill=ACCENT)
    for x, y in dict.fromkeys(centres.values()):
        text = ", ".join(name for name, centre in centres.items() if centre == (x, y))
        if len(text) == 1:
            shapes += [Dot((x, y), _DOT, style), Text(text, (x, y), role="dot-label", size=13, bold=True, colour=PAPER)]
        else:
            shapes += [Dot((x, y), 4, style), Text(text, (x, y - 13), size=13)]
    return shapes


def _alt(data: Dissimilarities, clusters: Sequence[Cluster]) -> str:
    places = [", ".join(f"{float(value):g}" for value in point) for point in data.points or ()]
    where = "; ".join(f"{name} at ({place})" for name, place in zip(data.labels, places, strict=True))
    return f"Scatter plot: {where}." + "".join(f" An outline holds {', '.join(cluster)}." for cluster in clusters)
