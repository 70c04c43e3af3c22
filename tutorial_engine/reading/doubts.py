"""Every question that the reader can ask about a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, unique

from ..core.errors import Choice, InputError

NAMED = 6
"""A message names up to so many rows or columns."""
AS_MATRIX, AS_PAIRS = Choice("input", "matrix", "a matrix"), Choice("input", "pairs", "a list of pairs")
AS_POINTS = Choice("input", "points", "rows that are points")


@unique
class DoubtKind(Enum):
    """The value is the wording. `at` names the doubt's row or column, and `{}` is a fact that the asker gives."""

    # What the table is
    VECTOR = "These {} numbers can be read in two ways."
    MATRIX = "The table has {} rows and {} columns of numbers, so it can be read in two ways."
    BROKEN_MATRIX = "The header repeats labels of the rows, as in a matrix, but the two differ in {}."
    PAIRS = "The table may be a list of pairs, with their objects in {}."
    VALUES = "The table looks like a list of pairs, with several columns of values."
    SIMILARITY = "The heading {} suggests that these are no distances."
    # Rows
    HEADER = "{at} can be read in two ways."
    SERIES = "{at} may name the columns, as times or doses do."
    ONE_COLUMN = "{at} holds only {}."
    SUMMARY = "{at} ({}) may sum up the other rows."
    SUM = "{at} ({}) may sum up the other rows, since it holds their sums or means."
    WIDTH = "{at} has {}, where others have {}. Is a cell missing, or does one hold the separator and need quotes?"
    DECIMAL = "{at}: {} can be read in two ways."
    # Columns
    ID = "{at} may name the objects, not measure them."
    CLASS = "{at} may hold the code of a class."
    CATEGORICAL = "{at} may hold codes, since it is quoted or categorical."
    DATES = "{at} may hold dates or pairs of numbers, since its fractions are not in lowest terms."
    TOTALS = "{at} may sum up the others."
    UNNAMED = "{at} may be no feature, since it has no name."
    COUNTING = "The triangle's first column counts upward."
    # Options
    NOT_POINTS = "{} applies to points, but the input already holds the dissimilarities. Leave that option out."
    SIMILAR_POINTS = "Similarities come as a matrix or as a list of pairs, but the table looks like points."
    # A fault that ends the search for a layout
    REFUSED = "{}"


@dataclass(frozen=True)
class Doubt:
    """`line` and `column` count from 1. Doubts that have the same choices are one question."""

    kind: DoubtKind
    choices: tuple[Choice, ...]
    line: int | None
    column: int | None
    cause: str


def first_question(doubts: Sequence[Doubt]) -> InputError:
    first = doubts[0]
    causes = [doubt.cause for doubt in doubts if doubt.choices == first.choices] if first.choices else [first.cause]
    return InputError(" ".join(causes[:NAMED]), *first.choices, line=first.line, column=first.column)
