"""A table of points to dissimilarities, once its layout is known."""

import numpy as np

from ..core.dissimilarities import Dissimilarities, check_size
from ..core.errors import Choice, InputError
from ..core.metrics import from_coordinates
from .labels import label_in, labels_for
from .layout import Layout
from .numbers import Values, is_number, values_of
from .precision import with_points_precision
from .table import Column

MAX_COORDINATES = 1_000_000
CATEGORIES = Choice("metric", "hamming", "the values as categories")
_MAX_SKIPPED = 200  # A longer list of lines would bury the message.
_MISSING = "the value is missing. Fill it in, or give a distance matrix computed elsewhere, which will do as well."


def check_points_size(rows: int, columns: int) -> None:
    check_size(rows)
    if rows * columns > MAX_COORDINATES:
        raise InputError(f"The points have {rows * columns:,} coordinates in all. The limit is {MAX_COORDINATES:,}.")


def read_points(layout: Layout) -> Dissimilarities:
    unlabelled = [Choice("labels", "none", "objects named by their position")] if layout.options.labels is None else []
    labels = labels_for(len(layout.body), layout.objects, *unlabelled)
    columns = [_feature(layout, column) for column in layout.features]
    names = [column.name for column in layout.features]
    rows, metric = np.column_stack(columns).tolist(), layout.options.metric or "euclidean"
    standardize = bool(layout.options.standardize)
    data = from_coordinates(labels, rows, metric, standardize=standardize, columns=names if all(names) else ())
    return with_points_precision(data, columns)


def _feature(layout: Layout, column: Column) -> Values:
    """One column as numbers or, under the Hamming metric, as categories."""

    def refusal(entry: int, fault: str) -> InputError:
        choices = _ways_around(layout, column, entry)
        if column.words and all(map(str.isalpha, column.cells)):
            choices.append(CATEGORIES)
        return layout.fault(layout.body[entry], layout.value_columns.index(column.place), fault, *choices)

    if _holds_categories(layout, column):
        values = np.array([label_in(cell) or np.nan for cell in column.cells], object)
    else:
        values = values_of(column.as_digits or column.cells, refusal, layout.thousands)
    if (missing := values != values).any():
        raise refusal(int(missing.argmax()), _MISSING)
    return values


def _holds_categories(layout: Layout, column: Column) -> bool:
    return layout.options.metric == "hamming" and bool(column.words) and not column.as_digits


def _ways_around(layout: Layout, refused: Column, entry: int) -> list[Choice]:
    """Leave out every column with a fault, or every row with one. The cell that was refused is among them."""
    faults = {(entry, refused.place)}
    for column in layout.features:
        is_sound = bool if _holds_categories(layout, column) else is_number
        faults |= {(i, column.place) for i, cell in enumerate(column.as_digits or column.cells) if not is_sound(cell)}
    entries, places = (sorted(set(each)) for each in zip(*faults, strict=True))
    choices = [layout.dropping(places)] if len(places) < len(layout.value_columns) else []
    if layout.table.rows and len(entries) <= min(_MAX_SKIPPED, len(layout.body) - 2):
        choices.append(layout.skipping([layout.body[i] for i in entries]))
    return choices
