"""A table of text cells, which is what the first stage makes of any source."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..core.dissimilarities import MAX_OBJECTS
from ..core.errors import InputError
from .numbers import Values, glance, is_blank, is_flag, is_word, plain_floats

MAX_ROWS = 2_000_000
MAX_CELLS = 26_000_000
MAX_PAIR_COLUMNS = 8
TOP = 20
"""Titles and the header lie within so many rows."""
LABELS_CORNER = "label"
"""A first cell which says that its row is the header, even if the names in it are numbers."""
POINTS_CORNER = "point label"
"""A first cell which says that the rows are points, and that every other column is a feature."""

NumberedLine = tuple[int, str]
"""A line's number and its content."""


class Row:
    """The cells of one line, packed into one string: a large matrix would not fit as 25 million strings."""

    __slots__ = ("line", "packed", "padded")

    def __init__(self, line: int, cells: Iterable[str]) -> None:
        packed = "\0".join(map(str.strip, cells))
        self.line, self.packed, self.padded = line, packed.rstrip("\0"), packed.endswith("\0")

    def __len__(self) -> int:
        return self.packed.count("\0") + 1

    @property
    def cells(self) -> list[str]:
        """Up to the last that holds something. `padded` says whether empty ones followed."""
        return self.packed.split("\0")

    def cell(self, place: int) -> str:
        return "".join(self.packed.split("\0", place + 1)[place : place + 1])

    def pick(self, places: Sequence[int]) -> list[str]:
        """The cells at these places. A range stops where the row does."""
        cells = self.cells
        if isinstance(places, range):
            return cells[places.start : places.stop]
        return [cells[place] if place < len(cells) else "" for place in places]


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table of points."""

    place: int
    name: str
    cells: Sequence[str]

    @cached_property
    def _floats(self) -> Values | None:
        return plain_floats(self.cells)

    @cached_property
    def values(self) -> Values:
        return np.array(glance(self.cells)) if self._floats is None else self._floats

    @cached_property
    def words(self) -> list[str]:
        return list(filter(is_word, self.cells)) if self._floats is None else []

    @cached_property
    def as_digits(self) -> list[str] | None:
        """The cells as 1 and 0, if they hold only true and false, or yes and no, or both of their initials."""
        words = {cell.lower() for cell in self.cells if not is_blank(cell)} if self.words else set()
        if words and (all(map(is_flag, words)) or words in ({"t", "f"}, {"y", "n"})):
            return [cell if is_blank(cell) else "1" if cell[0] in "tTyY" else "0" for cell in self.cells]
        return None

    @property
    def whole(self) -> bool:
        return all(cell.isascii() and cell.isdigit() and len(cell) <= 20 for cell in self.cells)

    @property
    def fractions(self) -> bool:
        return all(re.fullmatch(r"[0-9]{1,50}/[0-9]{1,50}", cell) for cell in self.cells)


@dataclass
class Cells:
    """The rows that hold something."""

    rows: list[Row]
    separator: str = ""
    """Empty if the cells did not come from delimited text."""
    noun: str = "Line"
    """What a message calls a row."""
    implied: dict[str, Any] = field(default_factory=dict)
    """The options that the format itself settles."""
    stored_numbers: bool = False
    """Whether the source held numbers, so that a point never groups thousands."""
    categorical: Sequence[int] = ()
    """The places of the columns that the source marks as categories, even if they hold numbers."""
    keys: Sequence[object] = ()
    """What pandas calls the columns of a frame. These can be numbers."""
    source_lines: Sequence[int] = ()
    """In a transposed table, the line of the source that each column came from."""
    notes: list[str] = field(default_factory=list)

    def position(self, row: Row | None, place: int | None) -> tuple[int | None, int | None]:
        """A cell's line and column in the source."""
        line, column = row.line if row else None, None if place is None else place + 1
        return (column and self.source_lines[column - 1], line) if self.source_lines else (line, column)


def gather(source: Iterable[Row], transpose: bool | None = None) -> list[Row]:
    """The rows that are not empty, unless they pass a limit. Before transposing, they are not the objects."""
    rows: list[Row] = []
    cells = 0
    for row in source:
        if row.packed:
            rows.append(row)
            cells += len(row)
            if len(rows) > MAX_OBJECTS + 2 * TOP and len(row) > MAX_PAIR_COLUMNS and not transpose:
                raise InputError(f"The data hold more than {MAX_OBJECTS:,} objects, which is the limit.")
            if cells > MAX_CELLS:
                raise InputError(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")
    if not rows:
        raise InputError("The input is empty.")
    return rows
