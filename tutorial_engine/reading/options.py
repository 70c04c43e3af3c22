"""What a caller can say about the input, each thing declared once. `request.py` adds what can be asked of it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import groupby
from typing import Any

from ..core.errors import InputError
from ..core.metrics import METRICS
from .labels import quoted

Listing = str | int | Sequence[str | int] | None
"""Names, numbers from 1, or ranges of numbers: a list, or one text such as "x,y,5-9"."""


@dataclass(frozen=True)
class Declaration:
    """All that a flag, a key of an example file, a directive's option or a control needs to know of an option."""

    label: str
    help: str
    placeholder: str = ""
    """What stands for the value in --help."""
    hint: str = ""
    """What an empty control shows."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each value, and its title in a form. An option that can be "yes" is a switch."""
    parse: Callable[[str], Any] = str

    @property
    def is_switch(self) -> bool:
        return "yes" in self.choices


def option(label: str, help: str, placeholder: str = "", hint: str = "", **details: Any) -> Any:
    """A field that carries its declaration. It is None unless someone gives it."""
    return field(default=None, metadata={"declaration": Declaration(label, help, placeholder, hint, **details)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves the matter to the reader."""

    metric: str | None = option("Metric", "the distance between points (default euclidean)", choices=METRICS)
    standardize: bool | None = option(
        "Standardize",
        "divide each column by its standard deviation, with divisor n - 1",
        choices={"yes": "Yes, with n − 1"},
    )
    transpose: bool | None = option("Transpose", "cluster the columns, not the rows", choices={"yes": "Yes"})
    input: str | None = option(
        "Read as",
        "how to read an ambiguous table",
        choices={"matrix": "A matrix", "pairs": "Pairs", "points": "Points"},
    )
    similarity: bool | None = option(
        "Values are",
        "whether the values are similarities, so that large means close",
        choices={"no": "Dissimilarities", "yes": "Similarities"},
    )
    header: bool | None = option(
        "First row", "whether the first row holds names", choices={"yes": "Names", "no": "Values"}
    )
    decimal: str | None = option(
        "Decimal mark",
        "the decimal mark, where 1,200 could be read in two ways",
        choices={"point": "Point", "comma": "Comma"},
    )
    labels: str | int | None = option(
        "Labels in", "the column that holds the labels, or none", "COLUMN", "a column, or none"
    )
    columns: Listing = option(
        "Use only", "the columns of values, by name, number or range such as 2-5", "A,B", "x,y or 2-5"
    )
    skip: Listing = option("Skip lines", "lines to leave out, such as 1,20-22", "LINES", "1,7-9")
    keep: Listing = option(
        "Keep lines", "lines that hold data, though they look like a title or a total", "LINES", "1,7-9"
    )
    separator: str | None = option("Separator", "the character between cells, or tab", "CHAR", "; or tab")
    encoding: str | None = option(
        "Next file's encoding", "the encoding of a text file, such as cp1251", "NAME", "such as cp1251"
    )
    sheet: str | int | None = option(
        "LaTeX table", "the sheet of a workbook, or the number of a table in LaTeX", "NAME", "its number"
    )

    def __post_init__(self) -> None:
        # A frozen dataclass refuses plain assignment.
        for name in ("columns", "skip", "keep"):
            object.__setattr__(self, name, items_of(getattr(self, name)) or None)
        for name, declaration in READING_OPTIONS.items():
            known, value = declaration.choices, getattr(self, name)
            if value is not None and known and not declaration.is_switch:
                if str(value).lower() not in known:
                    raise InputError(f"Unknown {name} {quoted(str(value))}. Choose from {', '.join(known)}.")
                object.__setattr__(self, name, value.lower())

    @property
    def unlabelled(self) -> bool:
        return str(self.labels).lower() == "none" and self.labels is not None


def declarations(options: type[Options]) -> dict[str, Declaration]:
    return {declared.name: declared.metadata["declaration"] for declared in fields(options)}


READING_OPTIONS = declarations(Options)


def items_of(listing: Listing) -> tuple[str | int, ...]:
    if isinstance(listing, str):
        return tuple(item.strip() for item in listing.split(",") if item.strip())
    if isinstance(listing, int):
        return (listing,)
    return () if listing is None else tuple(listing)


def numbers_in(item: str | int) -> range:
    """The numbers that "7" or "5-9" stands for. Anything else gives none."""
    match = re.fullmatch(r"([1-9][0-9]{0,6})(?:-([0-9]{1,7}))?", str(item))
    return range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)


def lines_in(listing: Listing) -> set[int]:
    for item in items_of(listing):
        if not numbers_in(item):
            raise InputError(f"{quoted(str(item))} is not the number of a line, or a range such as 5-9.")
    return {line for item in items_of(listing) for line in numbers_in(item)}


def as_ranges(numbers: Iterable[int]) -> tuple[int | str, ...]:
    """
    >>> as_ranges([1, 3, 4, 5, 8, 9])
    (1, '3-5', 8, 9)
    """
    items: list[int | str] = []
    for _, group in groupby(enumerate(sorted(numbers)), lambda entry: entry[1] - entry[0]):
        run = [number for _, number in group]
        items += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return tuple(items)


def spelled(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, as_ranges(numbers)))
