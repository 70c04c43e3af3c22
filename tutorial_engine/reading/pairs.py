"""Lists of pairs: two labels and a dissimilarity on each line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import isnan, nan

import numpy as np

from ..core.dissimilarities import MAX_OBJECTS, Dissimilarities
from ..core.errors import InputError
from .doubts import AS_PAIRS, AS_POINTS, DoubtKind
from .labels import distinct, heads_labels, label_in, labels_for, quoted
from .layout import Layout
from .matrix import from_square
from .numbers import is_flag, is_number, is_word, shown, values_of
from .shapes import objects_for
from .table import MAX_PAIR_COLUMNS

_END_HEADINGS = [("from", "to"), ("source", "target")]
_SAMPLE = MAX_OBJECTS + 1000


def find_pairs(layout: Layout) -> Layout | None:
    """The layout as a list of pairs, if it is one. One column can name both objects."""
    insist = layout.options.input == "pairs"
    if insist and (places := layout.chosen_columns()):
        if len(places) != 3:
            raise InputError("A list of pairs takes three columns: the two labels, then the value.")
        return _as_pairs(layout, *places)
    if not (found := _by_content(layout)) and insist:
        raise InputError("A list of pairs needs three columns: two labels and a value.")
    return found


def _as_pairs(layout: Layout, *places: int) -> Layout:
    return replace(layout, kind="pairs", label_columns=places[:-1], value_columns=places[-1:]).noting_unused()


def read_pairs(layout: Layout) -> Dissimilarities:
    """Every pair must be given, in either order or in both."""

    def refusal(entry: int, fault: str) -> InputError:
        row = layout.body[entry]
        choices = [layout.skipping([row])] if layout.table.rows else []
        return InputError(f"{layout.row_name(row)}: {fault}", *choices, line=row.line)

    label, index = cache(label_in), dict[str, int]()
    ends, cells, places = list[int](), [], [*layout.label_columns, *layout.value_columns]
    for entry, row in enumerate(layout.body):
        *names, cell = row.pick(places)
        if not all(pair := names if len(names) == 2 else _parted(names[0])):
            raise refusal(entry, "a pair needs two labels and a value.")
        ends += [index.setdefault(label(name), len(index)) for name in pair]
        cells.append(cell)
    values, labels = values_of(cells, refusal, layout.thousands), labels_for(len(index), list(index))
    square = np.full((len(labels), len(labels)), nan, values.dtype)
    for entry, (i, j, value) in enumerate(zip(ends[::2], ends[1::2], values, strict=True)):
        if isnan(earlier := square[i, j]):
            square[i, j] = value
        elif earlier != value and not isnan(value):
            twice = f"the pair {quoted(labels[i])} and {quoted(labels[j])} is given twice"
            raise refusal(entry, f"{twice}, as {shown(earlier)} and as {shown(value)}.")
    data = from_square(square, labels, "list of pairs", layout.options.similarity)
    # A list has no diagonal to show that its values are dissimilarities, so only the column's name can.
    column = layout.column_name(places[-1])
    if layout.options.similarity is None and not re.search(r"(?i)dist|dissim|^'d'$", column):
        return replace(data, notes=(f"Column {column} was read as dissimilarities: small means close.",))
    return data


def _by_content(layout: Layout) -> Layout | None:
    options, names = layout.options, [name.lower() for name in layout.names]
    sample = layout.body[:_SAMPLE] if len(names) <= MAX_PAIR_COLUMNS else []
    columns = {place: cells for place in range(len(names)) if any(cells := [row.cell(place) for row in sample])}
    texts = [place for place in columns if _holds_names(columns[place])]
    if layout.header and len(columns) > 3 and 0 not in texts and (not names[0] or heads_labels(names[0])):
        columns.pop(0, None)  # The row numbers that R and pandas write.
    numeric = [place for place in columns if place not in texts]
    if (texts, numeric) == ([0], [1]) and _are_joined(columns[0]):
        return _as_pairs(layout, 0, 1)
    if len(columns) != 3:
        return _among_other_columns(layout, {place: columns[place] for place in texts}, numeric)
    value = (numeric or texts)[-1]
    first, second = (place for place in columns if place != value)
    ends, headings = (columns[first], columns[second]), (names[first], names[second])
    if options.input or headings in _END_HEADINGS or (len(texts) == 2 and (_share(*ends) or not layout.header)):
        return _as_pairs(layout, first, second, value)
    # The sample of a long list cannot be complete, but so long a table cannot be points either.
    if not numeric or headings == ("x", "y") or not (_complete(*ends) or (_share(*ends) and len(sample) == _SAMPLE)):
        return None
    if not (texts or options.similarity or re.search("dist|value", names[value])):
        layout = layout.asking(DoubtKind.PAIRS, [AS_PAIRS, AS_POINTS], layout.columns_named([first, second]))
    return _as_pairs(layout, first, second, value)


def _among_other_columns(layout: Layout, texts: dict[int, list[str]], numeric: list[int]) -> Layout | None:
    """Two columns of text that name the same objects, where points with two categories would repeat their pairs."""
    for (first, firsts), (second, seconds) in combinations(texts.items(), 2):
        varied = 2 * len(set(zip(firsts, seconds, strict=True))) > len(firsts)
        labelled = first > 0 and 0 in texts and distinct(texts[0]) and not _complete(firsts, seconds)
        if numeric and _share(firsts, seconds) and varied and not labelled:
            if len(numeric) > 1:
                values = [layout.choosing([first, second, p], f"column {layout.column_name(p)}") for p in numeric]
                layout = layout.asking(DoubtKind.VALUES, values if layout.options.input else [AS_PAIRS, AS_POINTS])
            return _as_pairs(layout, first, second, numeric[0])
    return None


def _share(firsts: Sequence[str], seconds: Sequence[str]) -> bool:
    """Whether two columns name the same objects."""
    return bool(set(firsts) & set(seconds) - {""})


def _holds_names(cells: Sequence[str]) -> bool:
    return sum(map(is_word, cells)) > sum(map(is_number, cells)) and not all(map(is_flag, cells))


def _complete(firsts: Sequence[str], seconds: Sequence[str]) -> bool:
    """Whether the rows name all, or nearly all, of the pairs of at least three objects, and none twice."""
    objects = {*firsts, *seconds}
    entries = set(zip(firsts, seconds, strict=True))
    pairs = {frozenset(entry) for entry in entries if entry[0] != entry[1]}
    whole = all(label.isdigit() or not is_number(label) for label in objects)
    enough = len(objects) > 2 and len(pairs) >= 0.8 * len(objects) * (len(objects) - 1) / 2
    return whole and enough and len(entries) == len(firsts)


def _parted(cell: str) -> tuple[str, str]:
    """The two labels in AB or in A-B."""
    match = re.fullmatch(r"d?\(?(\w+) ?[-–,/] ?(\w+)\)?|([A-Za-z])([A-Za-z])", cell)
    return (match[1] or match[3], match[2] or match[4]) if match else ("", "")


def _are_joined(cells: Sequence[str]) -> bool:
    """Whether the cells are AB, AC and BC, or the like: all the pairs of some objects."""
    firsts, seconds = zip(*map(_parted, cells), strict=True)
    return bool(objects_for(len(cells))) and all(firsts) and _complete(firsts, seconds)
