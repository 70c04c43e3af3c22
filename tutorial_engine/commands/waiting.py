"""While a command works: its time limit, and its progress on standard error."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import TIMEOUT_MAX, Thread
from time import monotonic
from typing import TypeVar

from ..core.budget import OutOfBudget, Progress
from ..present.explain.words import progress_sentence

T = TypeVar("T")
_SHARE_BEFORE_WRITING = 0.85
_QUIET_SECONDS = 0.5


class Deadline:
    """The time that --budget gives to the whole command: reading, searching and writing."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._started = seconds, monotonic()

    @property
    def spent(self) -> float:
        return monotonic() - self._started

    @property
    def left_to_search(self) -> float:
        return max(self._seconds * _SHARE_BEFORE_WRITING - self.spent, 0)

    def wait_for(self, work: Callable[[], T]) -> T:
        """The result of work that watches no clock. If that takes too long, it ends with the process."""
        outcome = Future[T]()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=run, daemon=True).start()
        try:
            return outcome.result(timeout=min(self._seconds - self.spent, TIMEOUT_MAX))
        except TimeoutError:
            raise OutOfBudget("time") from None


class ProgressLine:
    """Rewrites one line on a terminal. A log gets a line every five seconds, and one as soon as there is a proof."""

    def __init__(self) -> None:
        self._width, self._next, self._proved = 0, 1.0, set[int | None]()

    def __call__(self, progress: Progress) -> None:
        if progress.seconds < _QUIET_SECONDS:
            return
        text = f"{progress_sentence(progress)} Ctrl-C stops."
        new_proof = progress.cuts_found > 1 and progress.clusters not in self._proved
        if new_proof:
            self._proved.add(progress.clusters)
        if sys.stderr.isatty():
            print(f"\r{text:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = max(self._width, len(text))
        elif new_proof or progress.seconds >= self._next:
            print(text, file=sys.stderr, flush=True)
            self._next = progress.seconds + 5

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
