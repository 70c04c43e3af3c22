"""From the playground's controls to a layout and a request. Each control is named after an option of the request."""

from collections.abc import Mapping
from dataclasses import replace

from tutorial_engine import Dissimilarities, InputError
from tutorial_engine.core.errors import Choice
from tutorial_engine.core.linkages import LINKAGES
from tutorial_engine.core.setting import Where
from tutorial_engine.core.tolerance import EXACT
from tutorial_engine.migration import as_a_line
from tutorial_engine.reading.doubts import AS_MATRIX, DoubtKind
from tutorial_engine.reading.layout import Layout
from tutorial_engine.reading.options import READING_OPTIONS
from tutorial_engine.reading.pipeline import find_layout, read_layout
from tutorial_engine.reading.splitting import read_cells
from tutorial_engine.request import Request, blaming

Settings = Mapping[str, str]
"""The text in each control. A missing or empty one takes its default."""
_FOR_POINTS = ("input", "metric", "standardize", "columns", "labels")
_DISTANCES = {"matrix": "distance matrix", "pairs": "list of pairs"}


def layout_of(settings: Settings) -> Layout:
    """It takes only the options for reading, so the table can be shown while another control is wrong."""
    options = Request.typed({name: settings.get(name, "") for name in READING_OPTIONS})
    data = settings.get("data", "")
    layout = find_layout(read_cells(data, options), options)
    if points := as_a_line(data, layout, options):  # A link that someone kept must not change its answer unasked.
        return layout.asking(DoubtKind.VECTOR, [AS_MATRIX, points], len(layout.body) ** 2)
    return layout


def check_points(settings: Settings) -> None:
    """Ask again if the data were `edited` into valid dissimilarities after they were said to be points."""
    if settings.get("input") != "points" or not settings.get("edited"):
        return
    try:
        layout = layout_of({name: text for name, text in settings.items() if name not in _FOR_POINTS})
        if layout.kind not in _DISTANCES:
            return
        read_layout(layout)
    except InputError:
        return
    raise InputError(
        f"The data are now a valid {_DISTANCES[layout.kind]}, but they are set to be read as points.",
        Choice("input", layout.kind, f"a {_DISTANCES[layout.kind]}"),
        Choice("input", "points", "rows that are points"),
    )


def asked_in(settings: Settings, layout: Layout) -> tuple[Request, Dissimilarities]:
    data, request = read_layout(layout), Request.typed(settings)
    if settings.get("example"):  # The data are an example's, whose numbers are exact by declaration.
        data = replace(data, precision=EXACT)
    with blaming("clusters" if request.height is None else "height"):
        if request.clusters is None and request.height is None:
            raise InputError("Say where to cut: enter a number of clusters, or a height.")
        Where.checked(len(data), request.clusters, request.height)
    with blaming("linkage"):
        if request.unsquared and request.linkage and not LINKAGES[request.linkage].squared:
            cause = "Only Ward, centroid and median linkage can be unsquared."
            raise InputError(cause, Choice("unsquared", "", f"plain {request.linkage} linkage"))
    return request, data
