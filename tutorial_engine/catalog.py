"""Example files: data, a linkage and a credit, under a permanent id."""

import re
import tomllib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from .core.dissimilarities import Dissimilarities
from .core.errors import Choice, InputError
from .core.linkages import LINKAGES, check_linkage
from .core.tolerance import EXACT
from .migration import migration
from .problem import Problem
from .reading.options import READING_OPTIONS, Options
from .reading.pipeline import read
from .request import OPTIONS, Request

_PACKAGE = Path(__file__).parent
CATALOG = _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parent / "examples"
"""A wheel holds the examples inside the package, and a checkout beside it."""

FORMAT = 2
"""A file that names no format is of format 1, and goes through the migration."""
_ID = re.compile("[a-z0-9]+(-[a-z0-9]+)*")
_TEXT_KEYS = ("title", "data", "teaches", "credit", "group", "author", "licence", "lesson", "compare", "explanation")
_KEYS: dict[str, type] = dict.fromkeys(_TEXT_KEYS, str) | {"order": int, "clusters": int}
_KEYS |= {name: bool if OPTIONS[name].is_switch else str for name in ("linkage", "unsquared", *READING_OPTIONS)}


@dataclass(frozen=True)
class Example:
    """One file of a catalog."""

    id: str
    title: str
    linkage: str
    data: str = field(repr=False)
    """The data as text, in any layout that the commands read."""
    teaches: str = ""
    credit: str = ""
    group: str = "More examples"
    order: int = 100
    clusters: int = 2
    """The cut that the example's figures show."""
    options: Options = field(default_factory=Options, repr=False)
    unsquared: bool = False
    author: str = ""
    licence: str = ""
    """Of the example's text and figures. The data's terms belong in `credit`."""
    lesson: str = ""
    """The page that teaches from this example."""
    compare: str = ""
    """Settings to show side by side: on each line, the options of a directive."""
    explanation: str = ""
    """Markdown for the example's page, which may hold directives."""
    migrated: tuple[Choice, ...] = field(default=(), repr=False)
    """Those of `options` that the file does not give, and that keep it as its release read it."""

    @property
    def attribution(self) -> str:
        """Whose the example is. It says only what the file does, so no one's work is credited to someone else."""
        sentences = []
        if self.author:
            sentences.append(f"“{self.title}” is by {self.author.rstrip('.')}.")
        if self.licence:
            sentences.append(f"Text and figures: {self.licence}.")
        return " ".join([*sentences, self.credit]).strip()

    @cached_property
    def problem(self) -> Problem:
        """The data under the example's own linkage."""
        return self.variant()

    def variant(
        self, *, linkage: str | None = None, decimals: int | None = None, unsquared: bool | None = None, **reading: Any
    ) -> Problem:
        """The same data under another linkage, read with other options, or with the dissimilarities rounded.

        >>> load_example("six-objects").variant(linkage="complete", metric="manhattan")
        <Problem: 6 objects, points with 2 columns, Manhattan distance, complete linkage>
        Header: line 1. Labels: column 'name'. Features: columns 'x', 'y'. Objects: 'A' first, 'F' last.
        """
        return self.asked(Request(linkage=linkage, round=decimals, unsquared=unsquared, **reading))

    def asked(self, request: Request) -> Problem:
        """The problem that a request makes of this example. The file gives whatever the request does not."""
        linkage = check_linkage(request.linkage or self.linkage)
        own = Request(linkage=linkage, unsquared=self.unsquared and LINKAGES[linkage].squared)
        reading = {name: value for name, value in request.given.items() if name in READING_OPTIONS}
        return replace(own, **request.given).problem(self._read(reading))

    def _read(self, overrides: dict[str, Any]) -> Dissimilarities:
        try:
            data = read(self.data, replace(self.options, **overrides))
        except InputError as error:
            if overrides or not error.choices:
                raise
            raise InputError(f"In the data of {self.id}.toml: {error.spelled(Choice.as_key)}") from None
        notes = [
            f"Since the file is of format 1, it was read with {choice.as_key()}, for {choice.meaning}."
            for choice in self.migrated
            if choice.option not in overrides
        ]
        # An example's numbers are exact by declaration.
        return replace(data, notes=(*notes, *data.notes), precision=EXACT)


def example_ids(folder: Path = CATALOG) -> list[str]:
    """The ids in a catalog, which by default is the one that comes with the package.

    >>> "six-objects" in example_ids()
    True
    """
    return sorted(path.stem for path in folder.glob("*.toml"))


def load_example(id: str, folder: Path = CATALOG) -> Example:
    """The example with this id.

    >>> load_example("overlapping-ties").problem
    <Problem: 4 objects, square matrix, single linkage>
    Header: line 1. Labels: column 1. Objects: 'A' first, 'D' last.
    """
    if id not in example_ids(folder):
        raise InputError(f"There is no example {id!r}. The examples are {', '.join(example_ids(folder))}.")
    return read_example(folder / f"{id}.toml")


def read_example(path: Path) -> Example:
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the example file {path.name}: {error}.") from None
    if not _ID.fullmatch(path.stem):
        raise InputError(f"{path.name}: an example's id is lower-case letters and digits, joined by hyphens.")
    if (format := fields.pop("format", 1)) not in (1, FORMAT):
        raise InputError(f"{path.name} is in a format that this release does not know. Upgrade tutorial-engine.")
    for key, value in fields.items():
        if key not in _KEYS:
            raise InputError(f"{path.name} has the unknown key {key!r}. The keys are {', '.join(_KEYS)}.")
        if type(value) is not _KEYS[key]:
            raise InputError(f"{path.name}: {key} must be of type {_KEYS[key].__name__}.")
    if missing := [key for key in ("title", "linkage", "data") if key not in fields]:
        raise InputError(f"{path.name} needs the key {missing[0]!r}.")
    keys = set(fields)
    given = {name: fields.pop(name) for name in READING_OPTIONS if name in fields}
    migrated = migration(fields["data"], Options(**given), keys) if format == 1 else []
    given |= {choice.option: choice.value for choice in migrated}
    return Example(path.stem, options=Options(**given), migrated=tuple(migrated), **fields)
