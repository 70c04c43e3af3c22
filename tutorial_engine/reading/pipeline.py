"""The three stages of reading: bytes to cells, cells to a layout, and the layout to dissimilarities."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.dissimilarities import Dissimilarities
from ..core.errors import Choice, InputError
from .bare_numbers import find_bare_numbers, read_line, read_vector
from .doubts import AS_MATRIX, AS_PAIRS, AS_POINTS, DoubtKind, first_question
from .labels import quoted, stated
from .layout import Layout
from .margins import find_margins
from .marks import find_marks
from .matrix import read_matrix
from .matrix_layout import find_matrix, has_a_slip
from .numbers import glance
from .options import READING_OPTIONS, Options
from .pairs import find_pairs, read_pairs
from .points import read_points
from .points_layout import declares_points, find_points
from .splitting import MAX_SIZE, read_cells
from .table import Cells
from .transposing import transposed

_READERS = {"matrix": read_matrix, "pairs": read_pairs, "points": read_points, "vector": read_vector, "line": read_line}
_SIMILARITY = re.compile(r"(?i)(?<!dis)(?<!dis-)similarit|identity|correlation")


def read_text(text: str, **options: Any) -> Dissimilarities:
    """Read a matrix, a list of pairs or a table of points, as typed, pasted or saved.

    The options are `input`, `metric`, `standardize`, `similarity`, `columns`, `labels`, `header`, `skip`, `keep`,
    `decimal`, `sheet`, `transpose`, `separator` and `encoding`.
    [Input files and limits](input.md#options) explains them.

    >>> data = read_text('''
    ...      A    B
    ... B  1.1
    ... C  1/3    2
    ... ''')
    >>> data
    <Dissimilarities: 3 objects, lower triangle without diagonal>
    Header: line 2. Labels: column 1. Objects: 'A' first, 'C' last.
    >>> print(data["A", "B"])
    11/10
    """
    if not isinstance(text, str):
        raise InputError(f"read_text takes text, not {type(text).__name__}. See read_file.")
    if re.fullmatch(r".{1,300}\.[A-Za-z]{2,5}", text):
        raise InputError(f"read_text takes the data itself. For a file such as {quoted(text)}, use read_file.")
    return read(text, _options(options))


def read_file(path: str | os.PathLike[str], **options: Any) -> Dissimilarities:
    """Read a text file or an .xlsx workbook, with the options of `read_text`. `sheet` is a name or a number from 1.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "towns.csv")
    ...     _ = path.write_text("from,to,distance\\nA,B,3\\nA,C,4\\nB,C,5")
    ...     read_file(path)
    <Dissimilarities: 3 objects, list of pairs>
    Header: line 1. Labels: columns 'from', 'to'. Values: column 'distance'. Objects: 'A' first, 'C' last.
    """
    return read(contents_of(path), _options(options))


def _options(given: dict[str, Any]) -> Options:
    if unknown := [name for name in given if name not in READING_OPTIONS]:
        raise InputError(f"There is no option {quoted(unknown[0])}. The options are {', '.join(READING_OPTIONS)}.")
    return Options(**given)


def contents_of(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_SIZE + 1)  # A pipe may have no end.
    except (OSError, TypeError, ValueError) as error:
        raise InputError(f"Cannot read {str(path)[:300]!r}: {getattr(error, 'strerror', None) or error}.") from None


def read(source: str | bytes, options: Options) -> Dissimilarities:
    """All three stages."""
    return read_layout(find_layout(read_cells(source, options), options))


def find_layout(table: Cells, options: Options) -> Layout:
    """What the table's rows and columns are for. Whatever stands in the way of reading it is among the `doubts`."""
    table = transposed(table, options) if options.transpose else table
    implied = {name: value for name, value in table.implied.items() if getattr(options, name) is None}
    if options.input not in (None, table.implied.get("input", options.input)):
        implied = {}
    layout = Layout(table, replace(options, **implied), tuple(table.rows), notes=tuple(table.notes))
    return layout.through(find_margins, _find_kind, _check_options, find_marks)


def read_layout(layout: Layout) -> Dissimilarities:
    """The dissimilarities in a table with this layout, unless there is a doubt."""
    if layout.doubts:
        raise first_question(layout.doubts)
    try:
        data = _READERS[layout.kind](layout)
    except InputError as error:
        guessed = layout.options.input is None and layout.kind in ("matrix", "pairs") and not layout.options.similarity
        if guessed and not error.line and len(set(map(len, layout.body))) == 1 and not has_a_slip(layout):
            raise InputError(error.cause, *error.choices, AS_POINTS) from None
        raise
    return stated(replace(data, notes=(*layout.notes, *data.notes)), **layout.roles())


def _find_kind(layout: Layout) -> Layout:
    options = layout.options
    wanted = options.input or ("points" if declares_points(layout) else None)
    if wanted != "pairs" and (found := find_bare_numbers(layout)):
        return found
    # Categories share their values between columns, just as the two ends of pairs do.
    may_be_pairs = wanted == "pairs" or (wanted is None and options.metric != "hamming" and not options.columns)
    if may_be_pairs and (found := find_pairs(layout)):
        return found
    return (wanted != "points" and find_matrix(layout)) or find_points(layout)


def _check_options(layout: Layout) -> Layout:
    """No option is ignored, and a table that calls its values similarities is not read as distances."""
    options = layout.options
    if layout.kind in ("points", "line"):
        misfit = replace(layout, doubts=()).asking(DoubtKind.SIMILAR_POINTS, [AS_MATRIX, AS_PAIRS])
        return misfit if options.similarity else layout
    given = {
        "A metric": options.metric not in (None, "euclidean"),
        "Standardizing": options.standardize,
        "A choice of columns": options.columns and (options.input is None or layout.kind == "vector"),
        "A column of labels": options.labels is not None and layout.kind != "matrix",
    }
    if unfit := next(filter(given.get, given), None):
        return layout.asking(DoubtKind.NOT_POINTS, [AS_POINTS], unfit)
    titles = [" ".join(row.cells) for row in layout.titles]
    heading = layout.names[layout.value_columns[0] if layout.kind == "pairs" else 0]
    said = [text for text in (heading, *titles) if _SIMILARITY.search(text) and "distance" not in text.lower()]
    zero_diagonal = layout.kind == "matrix" and glance(layout.body[0].pick(layout.value_columns)[:1]) == [0]
    if said and options.similarity is None and not zero_diagonal:
        choices = Choice("similarity", True, "similarities"), Choice("similarity", False, "dissimilarities")
        return layout.asking(DoubtKind.SIMILARITY, choices, quoted(said[0]))
    return layout
