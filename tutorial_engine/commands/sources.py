"""From SOURCE to a problem: an example of the catalog, an example file, a data file or standard input."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..catalog import Example, example_ids, load_example, read_example
from ..core.errors import InputError
from ..core.linkages import LINKAGES
from ..problem import Problem
from ..reading.pipeline import contents_of, read
from ..reading.splitting import MAX_SIZE
from ..request import OPTIONS, Request
from .waiting import Deadline, ProgressLine

_READ_AT_ONCE = 10_000
"""So few bytes take no time, and reading them lets even an undecided answer say what the data are."""


@contextmanager
def working(args: Namespace, *, searches: bool = True) -> Iterator[tuple[Problem, Deadline]]:
    """The problem, read within the budget, and limited to what is left of it."""
    request, progress = Request(**{name: getattr(args, name, None) for name in OPTIONS}), ProgressLine()
    deadline = Deadline(request.seconds)
    problem = _problem(args.source, request, deadline)
    try:
        with problem.limited(deadline.left_to_search, progress if searches else None):
            yield problem, deadline
    finally:
        progress.clear()


def example_named(source: str) -> Example | None:
    """The example that SOURCE names, unless it names a data file."""
    if source.lower().endswith(".toml"):
        return read_example(Path(source))
    if source in example_ids() and not Path(source).is_file():
        return load_example(source)
    return None


def _problem(source: str, request: Request, deadline: Deadline) -> Problem:
    if example := example_named(source):
        return example.asked(request)
    if source != "-" and not os.path.exists(source):  # noqa: PTH110 (unlike Path.exists, it accepts any text)
        listing = "" if "." in source else ", and no such example. 'tutorial-engine examples' lists them"
        raise InputError(f"There is no file {source!r}{listing}.")
    if not request.linkage:
        raise InputError(f"Give --linkage for your own data: {', '.join(LINKAGES)}.")
    contents = _standard_input() if source == "-" else contents_of(source)
    if len(contents) <= _READ_AT_ONCE:
        return request.problem(read(contents, request))
    return deadline.wait_for(lambda: request.problem(read(contents, request)))


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise InputError("Cannot read standard input: it is closed.")
    try:
        return sys.stdin.buffer.read(MAX_SIZE + 1)
    except OSError as error:
        raise InputError(f"Cannot read standard input: {error.strerror}.") from None
