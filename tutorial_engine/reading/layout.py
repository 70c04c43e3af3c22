"""What each row and each column of a table is for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ..core.errors import Choice, InputError
from .doubts import NAMED, Doubt, DoubtKind
from .labels import label_in, listed, quoted
from .options import Options, as_ranges, items_of, lines_in, numbers_in, spelled
from .table import Cells, Column, Row


@dataclass(frozen=True)
class Layout:
    """Columns are given by their places, from 0. A row that is neither header nor body is margin."""

    table: Cells
    options: Options
    body: tuple[Row, ...]
    header: Row | None = None
    titles: tuple[Row, ...] = ()
    kind: str = "points"
    """One of "matrix", "pairs", "points", "vector" (condensed) and "line" (points on one)."""
    names: tuple[str, ...] = ()
    """One for each column. A column with no name has ""."""
    columns: tuple[Column, ...] = ()
    """Only points have them, once their rows are known."""
    label_columns: tuple[int, ...] | range = ()
    value_columns: tuple[int, ...] | range = ()
    objects: tuple[str, ...] | None = None
    """The labels of a matrix's objects, or of the points."""
    thousands: str = ","
    """The mark that groups digits in a cell such as 1,234 or 1.234."""
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    """What the options must settle, in the order of asking. Until they do, the roles are only a proposal."""

    @cached_property
    def kept(self) -> frozenset[int]:
        """The lines that the caller says are data."""
        return frozenset(lines_in(self.options.keep))

    @property
    def features(self) -> list[Column]:
        return [self.columns[place] for place in self.value_columns] if self.columns else []

    def through(self, *stages: Callable[["Layout"], "Layout"]) -> "Layout":
        """The layout after each stage in turn. A refusal ends them, and leaves a layout to show beside it."""
        layout = self
        try:
            for stage in stages:
                layout = stage(layout)
        except InputError as error:
            return layout.asking(DoubtKind.REFUSED, error.choices, error.cause)
        return layout

    def asking(self, kind: DoubtKind, choices: Iterable[Choice], *facts: object, at: Row | int | None = None) -> Self:
        """The layout with one more doubt, which may be `at` a row or at the place of a column."""
        row, place = (at, None) if isinstance(at, Row) else (None, at)
        name = self.row_name(row) if row else "" if place is None else self.columns_named([place], str.title)
        doubt = Doubt(kind, tuple(choices), *self.table.position(row, place), kind.value.format(*facts, at=name))
        return replace(self, doubts=(*self.doubts, doubt))

    def noting(self, *notes: str) -> "Layout":
        return replace(self, notes=(*self.notes, *notes))

    def without(self, rows: Sequence[Row], reason: str) -> "Layout":
        body = tuple(row for row in self.body if row not in rows)
        return replace(self, body=body).noting(*(f"{self.row_name(row)} was skipped as {reason}." for row in rows))

    def with_header(self) -> "Layout":
        return replace(self, header=self.body[0], body=self.body[1:]).with_names()

    def with_names(self) -> "Layout":
        names = tuple(map(label_in, self.header.cells)) if self.header else ()
        return replace(self, names=names + ("",) * (max(map(len, self.body), default=0) - len(names)))

    def with_columns(self) -> "Layout":
        places = list(range(len(self.names)))
        cells = zip(*(row.pick(places) for row in self.body), strict=True)
        return replace(self, columns=tuple(map(Column, places, self.names, cells)))

    def noting_unused(self) -> "Layout":
        unused = sorted(set(range(len(self.names))) - {*self.label_columns, *self.value_columns})
        filled = [place for place in unused if any(self.column(place))]
        return self.noting(*(f"{self.columns_named([place], str.title)} was left out." for place in filled))

    def roles(self) -> dict[str, str]:
        """Where the header, the labels and the values were found, in words."""
        labels = "the header" if self.objects else "the values" if self.kind == "line" else "by position"
        if self.label_columns and (self.objects or self.kind == "pairs"):
            labels = self.columns_named(self.label_columns)
        found = {"header": self.rows_named([self.header]) if self.header else "none", "labels": labels}
        if self.kind in ("points", "pairs"):
            found["features" if self.kind == "points" else "values"] = self.columns_named(self.value_columns)
        return found

    def fault(self, row: Row, entry: int, fault: str, *choices: Choice) -> InputError:
        """The error for one cell, which is given by its place among the row's values."""
        noun, place = "" if self.table.source_lines else "row ", self.value_columns[entry]
        label = "".join(f" ({noun}{quoted(name)})" for name in row.pick(self.label_columns[:1]) if name)
        cause = f"{self.row_name(row)}{label}, {self.columns_named([place])}: {fault}"
        line, column = self.table.position(row, place)
        return InputError(cause, *choices, line=line, column=column)

    def column(self, place: int) -> list[str]:
        return [row.cell(place) for row in self.body]

    def labels_in(self, place: int) -> tuple[str, ...]:
        return tuple(map(label_in, self.column(place)))

    def row_name(self, row: Row) -> str:
        return f"{self.table.noun} {row.line}"

    def column_name(self, place: int) -> str:
        number = self.table.source_lines[place] if self.table.source_lines else place + 1
        return quoted(self.names[place]) if self.names[place] else str(number)

    def rows_named(self, rows: Sequence[Row]) -> str:
        noun = self.table.noun.lower()
        if len(rows) > NAMED:
            return f"{len(rows):,} {noun}s"
        return f"{noun}{'s' if len(rows) > 1 else ''} {spelled(row.line for row in rows)}"

    def columns_named(self, places: Sequence[int], case: Callable[[str], str] = str) -> str:
        noun = case("row" if self.table.source_lines else "column")
        if len(places) > NAMED:
            return f"{len(places):,} {noun}s ({self.column_name(places[0])} to {self.column_name(places[-1])})"
        return f"{noun}{'s' if len(places) > 1 else ''} {', '.join(map(self.column_name, places))}"

    def skipping(self, rows: Sequence[Row], meaning: str = "") -> Choice:
        lines = lines_in(self.options.skip) | {row.line for row in rows}
        return Choice("skip", as_ranges(lines), meaning or f"the table without {self.rows_named(rows)}")

    def keeping(self, rows: Sequence[Row]) -> Choice:
        return Choice("keep", as_ranges(self.kept | {row.line for row in rows}), f"{self.rows_named(rows)} as data")

    def dropping(self, places: Sequence[int]) -> Choice:
        dropped = set(places)
        others = [place for place in self.value_columns if place not in dropped]
        return self.choosing(others, f"the table without {self.columns_named(places)}")

    def choosing(self, places: Sequence[int], meaning: str) -> Choice:
        """The choice of these columns: by name if that is short and plain, and otherwise by number."""
        if len(places) > NAMED:
            return Choice("columns", tuple(map(self._by_number, as_ranges(place + 1 for place in places))), meaning)
        return Choice("columns", tuple(map(self.reference, places)), meaning)

    def reference(self, place: int) -> str | int:
        name = self.names[place]
        plain = 0 < len(name) < 30 and "," not in name and self.names.count(name) == 1
        return name if plain and name.lower() != "none" else self._by_number(place + 1)

    def _by_number(self, number: str | int) -> str | int:
        """Where a column is named 2, the second column is called the range 2-2."""
        taken = isinstance(number, int) and (str(number) in self.names or number in self.table.keys)
        return f"{number}-{number}" if taken else number

    def chosen_label(self) -> int | None:
        wanted = self.options.labels
        return None if wanted is None or self.options.unlabelled else self.find_columns(wanted)[0]

    def chosen_columns(self) -> list[int]:
        places = [place for item in items_of(self.options.columns) for place in self.find_columns(item)]
        if len(set(places)) < len(places):
            raise InputError("The same column is chosen twice.")
        return places

    def find_columns(self, wanted: str | int) -> Sequence[int]:
        """The column with this name or, failing that, those with these numbers. A whole number is never a name."""
        if isinstance(wanted, str):
            for key in (str, str.casefold):
                places = [place for place, name in enumerate(self.names) if name and key(name) == key(wanted.strip())]
                if len(places) > 1:
                    raise InputError(f"{len(places)} columns are named {quoted(wanted)}. Choose one by its number.")
                if places:
                    return places
        if (numbers := numbers_in(wanted)) and numbers[-1] <= len(self.names):
            return [number - 1 for number in numbers]
        known = f", and named {listed([name for name in self.names if name])}" if any(self.names) else ""
        raise InputError(f"There is no column {quoted(str(wanted))}. They are numbered 1 to {len(self.names)}{known}.")
