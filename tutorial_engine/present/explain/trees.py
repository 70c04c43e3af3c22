"""Histories and multidendrograms as layouts."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ...core.agreement import placements
from ...core.exact import Exact
from ...core.history import History
from ...core.labels import Cluster, some
from ...core.multidendrogram import Multidendrogram
from ...core.steps import SMALL
from ...core.verdict import Cut
from ...problem import Problem
from ..drawing.layout import Link, Mark, Movement, TreeLayout, shortened
from .document import plain
from .numbers import Numbers, number
from .words import Names, counted, linkage_name

WITNESSES = ("One history", "The other")
Tree = dict[Cluster, Sequence[Cluster]]
"""Each cluster, in the order in which they form, with its parts from left to right."""


def lay_out(
    history: History,
    *,
    clusters: int | None = None,
    height: Exact | None = None,
    mark_ties: bool = False,
    flip: Collection[int] = (),
    made: int | None = None,
    title: str = "",
) -> TreeLayout:
    """At each merge the part with the earlier label goes left, except at the steps in `flip`. `made` hides the rest."""
    setting, merges, names = history.setting, history.merges, Names(history.setting)
    tree: Tree = {m.cluster: m.pair[::-1] if step in flip else m.pair for step, m in enumerate(merges, 1)}
    small = len(setting.data) <= SMALL
    heights = [float(merge.height) if small else merge.dissimilarity.estimate for merge in merges]
    order, legs = _place(tree, heights)
    numbers = Numbers(history.heights if small else [], setting.data.tolerance)
    links, alt = [], f"Dendrogram of {len(order):,} objects under {linkage_name(setting.linkage)} linkage."
    for i, merge in enumerate(merges[:made]):
        text = numbers.rounded(merge.height) if small else ""
        if small:
            alt += f" {names.pair(merge.pair)} join at {numbers.rounded(merge.height, mark='about ')}."
        mark: Mark = "" if not (mark_ties and merge.tied) else "contested" if merge.contested else "tied"
        links.append(Link(legs[i], heights[i], text, mark=mark))
    layout = TreeLayout(order, links, max(heights), alt, title)
    if clusters is None and height is None:
        return layout

    before = len(history.merges_before(clusters=clusters, height=height))
    cut = history.cut(clusters=clusters, height=height)
    home = {label: number for number, cluster in enumerate(cut) for label in cluster}
    runs = [list(run) for _, run in groupby(range(len(order)), key=lambda x: home[order[x]])]
    line = cut_line(history, before) if height is None else float(height)
    gives = plain(names.partition(cut)) if small else counted(len(cut), "cluster")
    if line is not None:
        line = min(line, 2 * layout.top)  # A cut far above the root would flatten the tree.
    return replace(
        layout,
        links=[replace(link, below_cut=i < before) for i, link in enumerate(links)],
        top=max(layout.top, line or 0),
        cut=line,
        cut_text=f"k = {clusters}" if height is None else f"h = {plain(number(height))}",
        clusters=[(run[0], run[-1]) for run in runs],
        alt=f"{alt} The cut gives {gives}.",
    )


def lay_out_cut(cut: Cut, *, mark_ties: bool = False) -> TreeLayout:
    setting = cut.setting
    problem = Problem(setting.data, setting.linkage, tolerance=setting.tolerance, unsquared=setting.unsquared)
    history = problem.history(height=cut.height)
    return with_movers(lay_out(history, clusters=cut.clusters, height=cut.height, mark_ties=mark_ties), cut)


def with_movers(layout: TreeLayout, cut: Cut) -> TreeLayout:
    """The tree of the first partition, with what the other partitions do to its leaves, if there are any."""
    if not cut.witnesses:
        return layout
    if cut.agreement:
        partitions, moves = cut.agreement.sample, {label: 1 - share for label, share in cut.agreement.objects.items()}
        marks, kind = "Bars: how often an object leaves its cluster.", "sampled histories"
    else:
        partitions, moves = cut.partitions, dict.fromkeys(cut.movers, 1.0)
        marks = f"Triangles: what moves ({some([*map(shortened, cut.movers)], 3)})."
        kind = "possible partitions" if cut.exhaustive else "partitions found so far"
    caption = f"{marks} Square: in how many of the {len(partitions):,} {kind} two objects are together, "
    caption += "with this tree's clusters outlined. Such shares are not probabilities."
    places = {label: place for place, group in placements(layout.leaves, partitions).items() for label in group}
    shares = [moves.get(leaf, 0) for leaf in layout.leaves]
    movement = Movement([places[leaf] for leaf in layout.leaves], shares, bool(cut.agreement), caption)
    return replace(layout, movement=movement, alt=f"{layout.alt} {caption}")


def cut_line(history: History, before: int) -> float | None:
    """A height between the first so many merges and the rest, if one exists."""
    heights = [merge.dissimilarity for merge in history.merges]
    below = max(heights[:before], key=lambda height: height.estimate, default=None)
    above = min(heights[before:], key=lambda height: height.estimate, default=None)
    if below and above:
        return None if above.at_most(below, history.setting.tolerance) else (below.estimate + above.estimate) / 2
    if below:
        return below.estimate * 1.03
    return above.estimate / 2 if above and above.estimate > 0 else None


def lay_out_multidendrogram(tree: Multidendrogram, *, height: Exact | None = None) -> TreeLayout:
    setting, fusions, names = tree.setting, tree.fusions, Names(tree.setting)
    order, legs = _place({f.cluster: f.parts for f in fusions}, [f.closest.estimate for f in fusions])
    small = len(order) <= SMALL
    numbers = Numbers([value for f in fusions for value in (f.height, f.top)] if small else [], setting.data.tolerance)
    links, alt = [], f"Multidendrogram of {len(order):,} objects under {setting.linkage} linkage."
    for fusion, feet in zip(fusions, legs, strict=True):
        band = fusion.farthest.estimate if fusion.has_band else None
        text = ""
        if small:
            text = numbers.rounded(fusion.height) + (f" to {numbers.rounded(fusion.top)}" if fusion.has_band else "")
            alt += f" {names.cluster(fusion.cluster)} forms at {text}."
        links.append(Link(feet, fusion.closest.estimate, text, band_top=band))
    top = max(fusion.farthest.estimate for fusion in fusions)
    layout = TreeLayout(order, links, top, alt)
    if height is None:
        return layout
    return replace(layout, cut=min(float(height), 1.03 * top), cut_text=f"h = {plain(number(height))}")


def side_by_side(titled: Iterable[tuple[str, History]], **options: Any) -> list[TreeLayout]:
    """Histories under their titles, on one height axis so that they can be compared. The options are `lay_out`'s."""
    layouts = [lay_out(history, title=title, **options) for title, history in titled]
    return [replace(layout, top=max(other.top for other in layouts)) for layout in layouts]


def witness_layouts(cut: Cut, titles: Sequence[str] = WITNESSES) -> list[TreeLayout]:
    return side_by_side(zip(titles, cut.witnesses, strict=True), clusters=cut.clusters, height=cut.height)


def _place(tree: Tree, heights: Sequence[float]) -> tuple[Sequence[str], list[list[tuple[float, float]]]]:
    """The objects from left to right, and the legs of each merge."""
    leaves: dict[Cluster, tuple[str, ...]] = {}
    for cluster, parts in tree.items():
        leaves[cluster] = sum((leaves.pop(part, part) for part in parts), ())
    [order] = leaves.values()
    tops: dict[Cluster, tuple[float, float]] = {(label,): (float(x), 0.0) for x, label in enumerate(order)}
    legs = []
    for (cluster, parts), height in zip(tree.items(), heights, strict=True):
        legs.append([tops.pop(part) for part in parts])
        tops[cluster] = ((legs[-1][0][0] + legs[-1][-1][0]) / 2, height)
    return order, legs
