"""One directive, such as `@{height 3 after=A+C}`, and the page that holds it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from ..catalog import CATALOG, Example, load_example
from ..core.errors import InputError
from ..core.exact import Exact
from ..core.history import History
from ..core.steps import Step
from ..core.verdict import Audit, Count, Cut
from ..present.explain.branches import few_histories
from ..problem import Problem
from ..reading.options import READING_OPTIONS
from ..request import Request
from ..typed_numbers import parse_height, parse_whole

T = TypeVar("T")
Searched = TypeVar("Searched", Cut, Count)


class DirectiveError(InputError):
    """A directive is broken, or a claim is false."""


@dataclass
class Page:
    """What directives know of the page that they stand on."""

    folders: Sequence[Path] = (CATALOG,)
    url_of: Callable[[str], str | None] = lambda source: None
    """The address of another page, relative to this one, if the site has that page."""
    failure: Callable[[str], Exception] = DirectiveError
    """Makes the error that stops the build."""
    example_id: str | None = None
    examples: dict[str, Example] = field(default_factory=dict)
    """The examples read so far."""
    anchors: Counter[str] = field(default_factory=Counter)
    """Those of the views shown so far."""

    def example(self, id: str | None) -> Example:
        if id is None:
            raise DirectiveError("No example is in use. Write @{use ID} first, or add example=ID.")
        if id not in self.examples:
            holding = [folder for folder in self.folders if (folder / f"{id}.toml").is_file()]
            self.examples[id] = load_example(id, holding[0] if holding else self.folders[0])
        return self.examples[id]

    def anchor(self, name: str) -> str:
        """An id that depends on what is shown, and not on what else the page holds."""
        slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
        self.anchors[slug] += 1
        return slug if self.anchors[slug] == 1 else f"{slug}_{self.anchors[slug]}"


class Directive:
    """A name, then arguments, then options written key=value. Whatever no one reads is an error."""

    def __init__(self, words: Sequence[str], page: Page) -> None:
        if not words:
            raise DirectiveError("Something is missing here.")
        self.name, self.page, self.words = words[0], page, words
        self._arguments = [word for word in words[1:] if "=" not in word]
        self._options = dict(word.split("=", 1) for word in words[1:] if "=" in word)
        self._read: set[str] = set()

    def argument(self, what: str) -> str:
        if not self._arguments:
            raise DirectiveError(f"{self.name!r} needs {what}.")
        return self._arguments.pop(0)

    def numbered(self, noun: str, items: Sequence[T]) -> T:
        if not 1 <= (number := parse_whole(self.argument(f"a {noun} number"))) <= len(items):
            raise DirectiveError(f"The {noun}s are numbered 1 to {len(items)}.")
        return items[number - 1]

    def option(self, key: str) -> str | None:
        self._read.add(key)
        return self._options.get(key)

    def whole_option(self, key: str) -> int | None:
        text = self.option(key)
        return None if text is None else parse_whole(text)

    def switch(self, key: str) -> bool:
        if (text := self.option(key)) not in (None, "yes", "no"):
            raise DirectiveError(f"{key} must be yes or no.")
        return text == "yes"

    def finish(self) -> None:
        unread = self._arguments + [f"{key}=" for key in self._options if key not in self._read]
        if unread:
            raise DirectiveError(f"{self.name!r} does not take {unread[0]!r}.")

    @property
    def example(self) -> Example:
        return self.page.example(self.option("example") or self.page.example_id)

    @property
    def problem(self) -> Problem:
        return self.problem_under(self.option("linkage"))

    def problem_under(self, linkage: str | None) -> Problem:
        texts = {name: self.option(name) or "" for name in (*READING_OPTIONS, "unsquared", "round")}
        # Leaving out what is unchanged gives one problem one place in the cache.
        request = Request.typed(texts | {"linkage": linkage if linkage and linkage != self.example.linkage else ""})
        return problem_of(self.example, request)

    @property
    def history(self) -> History:
        return _history(self.problem, self.option("after") or "")

    @property
    def histories(self) -> list[History]:
        if not (histories := few_histories(self.problem)):
            raise DirectiveError("This example has too many histories to go through each one.")
        return histories

    @property
    def step(self) -> Step:
        return self.numbered("step", self.history.steps)

    @property
    def where(self) -> dict[str, Any]:
        height = self.option("h")
        return {"clusters": self.whole_option("k"), "height": None if height is None else parse_height(height)}

    @property
    def cut(self) -> Cut:
        where = self.where
        return finished_cut(self.problem, where["clusters"], where["height"])

    @property
    def count(self) -> Count:
        return finished_count(self.problem)


# Results are cached, so that `mkdocs serve` shows an edited sentence without searching again. A cached function must
# depend on its arguments alone: it takes a file's contents, never its path.
problem_of = cache(Example.asked)


@cache
def finished_cut(problem: Problem, clusters: int | None, height: Exact | None, /) -> Cut:
    """A page never depends on a time budget, so the search runs to its end."""
    return _finished(problem.cut(clusters=clusters, height=height, list_all=True, budget=None))


@cache
def finished_count(problem: Problem) -> Count:
    return _finished(problem.count(budget=None))


@cache
def finished_audit(problem: Problem, largest: int | None) -> Audit:
    return Audit(problem.setting, tuple(map(_finished, problem.audit(largest, list_all=True, budget=None).cuts)))


def _finished(result: Searched) -> Searched:
    if result.stopped == "interrupt":
        raise KeyboardInterrupt
    if result.stopped:
        raise DirectiveError("This search is too large to finish, and a page shows only finished results.")
    return result


@cache
def _history(problem: Problem, after: str) -> History:
    merges = [merge.split("+") for merge in after.split(",") if merge]
    if any(len(merge) != 2 for merge in merges):
        raise DirectiveError("Write named merges as after=A+C,A+D.")
    return problem.history(*((a, b) for a, b in merges))
