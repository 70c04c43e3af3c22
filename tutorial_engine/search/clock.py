"""The limits on a search: time and memory."""

from math import inf
from time import monotonic

from ..core.budget import MAX_BYTES, Listener, OutOfBudget, Progress, Stop
from ..core.errors import InputError

_SECONDS_BETWEEN_REPORTS = 0.25

STOPS = (OutOfBudget, MemoryError, KeyboardInterrupt)
"""What ends a search early, but leaves what it knows."""


def reason_for(error: BaseException) -> Stop:
    if isinstance(error, OutOfBudget):
        return error.reason
    return "memory" if isinstance(error, MemoryError) else "interrupt"


def check_memory(size_in_bytes: int) -> None:
    if size_in_bytes > MAX_BYTES:
        raise OutOfBudget("memory")


class Clock:
    """What long loops consult. It runs out no later than the `outer` clock, whose listener it keeps by default."""

    def __init__(
        self, seconds: float | None = None, progress: Listener | None = None, outer: "Clock | None" = None
    ) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError("The budget must be a number of seconds, zero or more.")
        self._started = monotonic()
        self._deadline: float = self._started + (inf if seconds is None else seconds)
        self._next_report = self._started + _SECONDS_BETWEEN_REPORTS
        self._progress: Listener | None = progress
        self._clusters: int | None = None
        self._cuts_found = 0
        if outer:
            self._deadline = min(self._deadline, outer._deadline)
            self._progress = progress or outer._progress

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def check(self) -> None:
        now = monotonic()
        if now >= self._deadline:
            raise OutOfBudget("time")
        if now >= self._next_report:
            self._report()

    def found(self, clusters: int | None, cuts: int) -> None:
        """Record how many cuts are known. A proof is reported at once."""
        self._clusters, self._cuts_found = clusters, cuts
        if cuts == 2:
            self._report()

    def _report(self) -> None:
        now = monotonic()
        self._next_report = now + _SECONDS_BETWEEN_REPORTS
        if self._progress:
            self._progress(Progress(now - self._started, self._clusters, self._cuts_found))
