"""All that a user can ask: how to read the data, how to cluster them, and where to cut.

The flags, the keys of example files, the directives' options and the playground's form and links all derive from the
fields of `Request`. So a new option is one new field, here or, if it is about reading, in `Options`.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

from .core.budget import DEFAULT_SECONDS
from .core.dissimilarities import Dissimilarities
from .core.errors import Choice, InputError
from .core.exact import Exact
from .core.linkages import LINKAGES, check_linkage
from .core.tolerance import Tolerance
from .problem import Problem
from .reading.options import Options, declarations, option
from .typed_numbers import parse_exact, parse_height, parse_tolerance, parse_whole


@contextmanager
def blaming(option: str) -> Iterator[None]:
    """Bad input in this block is that option's."""
    try:
        yield
    except InputError as error:
        error.blamed = option
        raise


def _seconds(text: str) -> float:
    if (seconds := parse_exact(text)) < 0:
        raise InputError("The budget must be a number of seconds, zero or more.")
    return float(seconds)


@dataclass(frozen=True, kw_only=True)
class Request(Options):
    linkage: str | None = option(
        "Linkage",
        "required for a file; an example has its own",
        choices={name: name for name in LINKAGES},
        parse=check_linkage,
    )
    unsquared: bool | None = option(
        "Unsquared",
        "apply the Ward, centroid or median update to the values as given, as R does",
        choices={"yes": "Yes, as ward.D"},
    )
    round: int | None = option(
        "Round to decimals",
        "round the dissimilarities first, as a printed table would",
        "DECIMALS",
        "all",
        parse=parse_whole,
    )
    tolerance: Tolerance | None = option(
        "Tie within",
        "let values this close tie: 0.005, or 1% of the minimum",
        "T",
        "0.005 or 1%",
        parse=parse_tolerance,
    )
    budget: float | None = option(
        "Seconds", f"the time limit (default {DEFAULT_SECONDS:g})", "SECONDS", f"{DEFAULT_SECONDS:g}", parse=_seconds
    )
    # The cut comes last, so that a link which was cut short lacks it, and is refused instead of misread.
    clusters: int | None = option("Clusters", "cut into K clusters", "K", parse=parse_whole)
    height: Exact | None = option("Height", "cut at height H; a merge at H counts", "H", parse=parse_height)

    @classmethod
    def typed(cls, texts: Mapping[str, str]) -> Self:
        """From text, as a form, a link or a directive holds it. An option that is missing or empty is not given.

        >>> Request.typed({"linkage": "Ward", "header": "no", "round": "2", "labels": ""}).given
        {'header': False, 'linkage': 'ward', 'round': 2}
        """
        values: dict[str, Any] = {}
        for name, declaration in OPTIONS.items():
            if text := texts.get(name, "").strip():
                with blaming(name):
                    if declaration.is_switch and text not in ("yes", "no"):
                        raise InputError(f"{name} must be yes or no.")
                    values[name] = text == "yes" if declaration.is_switch else declaration.parse(text)
        return cls(**values)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name in OPTIONS if (value := getattr(self, name)) is not None}

    @property
    def seconds(self) -> float:
        return DEFAULT_SECONDS if self.budget is None else self.budget

    def problem(self, data: Dissimilarities) -> Problem:
        """What this asks of data that have been read."""
        with blaming("round"):
            data = data if self.round is None else data.rounded(self.round)
        with blaming("linkage"):
            linkage = check_linkage(self.linkage or "")
            return Problem(data, linkage, tolerance=self.tolerance, unsquared=bool(self.unsquared))


OPTIONS = declarations(Request)
CUT_OPTIONS = ("clusters", "height")
SHARED_OPTIONS = ("linkage", *(name for name in OPTIONS if name not in ("linkage", *CUT_OPTIONS)))


def as_settings(*choices: Choice) -> dict[str, str]:
    """The reverse of `Request.typed`: the text that makes these choices."""
    return {
        choice.option: ("yes" if choice.value else "no") if isinstance(choice.value, bool) else choice.as_text()
        for choice in choices
    }
