"""The near-ties page's maps: `@{show borders}`, `@{show moves X,X}`, and the poster that a shared link shows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path

from tutorial_engine import Example, Problem
from tutorial_engine.core.dissimilarities import Floats
from tutorial_engine.core.labels import Partition
from tutorial_engine.present.drawing.axes import to_bytes
from tutorial_engine.present.drawing.shapes import PAPER, SIGNAL, Box, Dot, Group, Lines, Picture, Shape, Style, Text
from tutorial_engine.present.drawing.svg import to_svg
from tutorial_engine.present.explain.document import Block, Table, Together, plain, row
from tutorial_engine.present.explain.words import Names, listing, sentence_case
from tutorial_engine.site.directive import Directive

from .borders import HEIGHT, STEPS, WIDTH, exact_cut, grid, misses, places, survey
from .citation import SITE
from .templating import render

_LINKAGES = ("single", "complete", "average", "ward")
_UNIT, _INK = 50, "#17324d"
_FRAME = Box(0, 0, WIDTH * _UNIT, HEIGHT * _UNIT)
_HUES = ("#12b0a0", "#72b626", "#9a62e0", "#f2635a", "#3a8bf0", "#e05fb0", "#ffb020", "#8a94a3")
_CREDIT = f"{SITE}, CC BY 4.0"


def moves_view(d: Directive) -> list[Block]:
    """The verdict for each of some values of the moving point's x."""
    (*_, (mover, (_, y))), names, rows = places(d.problem).items(), Names(d.problem.setting), []
    for x in d.argument("a list of x coordinates").split(","):
        cut = exact_cut(d.problem, float(x), y)
        rows.append(
            row(Together(f"({x}, {y:g})"), listing(list(map(names.partition, cut.partitions)), "or"), cut.verdict)
        )
    return [Table("moves", f"{mover} crosses a border", [f"{mover} at", "Cut", "Verdict"], rows)]


@cache
def borders_figure(example: Example) -> str:
    maps, names = {}, Names(example.problem.setting)
    for linkage in _LINKAGES:
        problem = Problem(example.problem.data, linkage)
        rows, ties = survey(problem)
        marks = [Dot(_at(i / STEPS, j / STEPS), 4.5, Style("tie-mark", PAPER, fill=_INK)).as_diamond() for i, j in ties]
        regions, labels = _regions(example, linkage)
        alt = f"The cut for each position of {problem.data.labels[-1]}, under {linkage} linkage."
        maps[linkage] = {
            "svg": to_svg(Picture([*regions, *marks, *labels, *_dots(problem)], _FRAME, alt, "map")),
            "thumbnail": to_svg(Picture(regions, _FRAME, alt, "thumbnail")),
            "lookup": {
                "cuts": [plain(names.partition(cut)) for cut in misses(problem, np.zeros(1), np.zeros(1))],
                "rows": ["".join(f"{number:x}" for number in numbers) for numbers in rows],
                "ties": {f"{i},{j}": [plain(names.partition(p)) for p in c.partitions] for (i, j), c in ties.items()},
            },
        }
    plane = {"points": places(example.problem), "steps": STEPS, "unit": _UNIT, "credit": _CREDIT}
    return render("borders.html", maps=maps, plane=plane, first=example.linkage)


@cache
def poster(example: Example) -> bytes:
    """A PNG of the shape that previews of links take."""
    regions, labels = _regions(example, example.linkage)
    shapes: list[Shape] = [Group([*regions, *labels, *_dots(example.problem)], shift=(25, 25))]
    shapes.append(Text("Ties are borders", (655, 70), "start", size=38, bold=True, colour=_INK))
    words = (
        "Four points stay put. Each place is coloured by|the two clusters that you get when E is there,|"
        f"under {example.linkage} linkage.||Every border is a tie. Cross one by a hair,|and the clusters change."
    )
    shapes += [Text(line, (655, 130 + 25 * i), "start", size=15.5) for i, line in enumerate(words.split("|"))]
    for i, linkage in enumerate(other for other in _LINKAGES if other != example.linkage):
        regions, _ = _regions(example, linkage)
        small = [replace(r, paths=[[(x / 5, y / 5) for x, y in r.paths[0]]]) for r in regions]
        shapes.append(Group([*small, Text(sentence_case(linkage), (60, 115), size=14)], shift=(655 + 127 * i, 330)))
    shapes.append(Text(_CREDIT, (655, 517), "start", size=14))
    return to_bytes(Picture(shapes, Box(0, 0, 1050, 550), "", "poster"), "png")


def _at(x: float, y: float) -> tuple[float, float]:
    return x * _UNIT, (HEIGHT - y) * _UNIT


def _dots(problem: Problem) -> Iterator[Shape]:
    for label, place in places(problem).items():
        dot = Dot((0, 0), 14, Style("", PAPER, 2, fill=SIGNAL if label == problem.data.labels[-1] else _INK))
        yield Group([dot, Text(label, (0, 0), size=16, bold=True, colour=PAPER)], "point", _at(*place))


@cache
def _regions(example: Example, linkage: str) -> tuple[list[Lines], list[Text]]:
    """A cut's region is where it misses by less than any other. Its hue says how the fixed points are grouped."""
    problem, (xs, ys) = Problem(example.problem.data, linkage), grid(3 * STEPS)
    by_cut, regions, labels = misses(problem, xs, ys), [], list[Text]()
    least, second = np.partition(list(by_cut.values()), 1, axis=0)[:2]
    for cut, miss in by_cut.items():
        lead = np.where(miss == least, second, -miss) - 1e-6  # A border that runs through samples stays straight.
        for corners in contour_generator(xs * _UNIT, (HEIGHT - ys) * _UNIT, lead).filled(0, np.inf)[0]:
            edge = np.asarray(corners)
            few = np.asarray(Path(edge).cleaned(simplify=True).vertices)[:-1]
            regions.append(Lines([few.round(1).tolist()], _style(cut, list(by_cut)), closed=True))
            labels += _label(plain(Names(problem.setting).partition(cut)), edge, problem)
    return regions, labels


def _style(cut: Partition, cuts: list[Partition]) -> Style:
    mover = max(map(max, cut))
    groupings = [tuple(label in first for label in sorted(first + second) if label != mover) for first, second in cuts]
    hue = _HUES[sorted(set(groupings)).index(groupings[cuts.index(cut)])]
    return Style("region", _INK, 0.8, fill=hue, fill_opacity=0.55 if mover in cut[0] else 0.28)


def _label(text: str, edge: Floats, problem: Problem) -> Iterator[Text]:
    """At the roomiest place in a region, and as large as fits there."""
    spots = np.stack(grid(STEPS), axis=-1).reshape(-1, 2) * _UNIT
    spots = spots[Path(edge).contains_points(spots)]
    dots = [np.add(_at(*place), (dx, dy)) for place in places(problem).values() for dx in (-12, 12) for dy in (-12, 12)]
    sizes = (abs(spots[:, None] - np.vstack([edge[::3], dots])) / (2.45, 0.75)).max(axis=2).min(axis=1)
    if sizes.max(initial=0) >= 8:
        yield Text(text, tuple(spots[sizes.argmax()]), role="region-label", size=min(17, sizes.max()), colour=_INK)
