"""Finding the cuts. The sweep can prove "unique". Random histories run beside it, and can prove the opposite."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from ..core.budget import OutOfBudget, Stop
from ..core.history import History
from ..core.labels import Partition
from ..core.setting import Where
from ..core.verdict import Rounding
from .clock import STOPS, reason_for
from .cuts import Cuts, SealBroken, cuts_at_height, cuts_into
from .histories import Run
from .pairs import Edge, Gap, Solver
from .sealing import Seal, Sealing
from .witnesses import Witnesses

SAMPLE_SIZE = 200
MAX_LABELS_LISTED = 1_500_000


@dataclass(eq=False)
class Inquiry:
    """What is known about one cut."""

    where: Where
    found: dict[Partition, None] = field(default_factory=dict)
    sample: list[Partition] = field(default_factory=list)
    """The cut of each random history."""
    certain: Partition = ()
    """Groups that every history forms before the cut."""
    witnesses: tuple[History, ...] = ()
    rounding: Rounding | None = None
    """The evidence of a second cut, to the first question and to the second."""
    stopped: Stop | None = "time"
    open: bool = True

    @property
    def ambiguous(self) -> bool:
        return len(self.found) > 1

    def close(self, stopped: Stop | None) -> None:
        if self.open:
            self.open, self.stopped = False, stopped


class _AllAnswered(Exception):
    """Nothing is left for the current sweep to find."""


class Search:
    """One cut at a height, or cuts at several k. A subclass says what to do with a proof, and when to give up.

    Work is counted in bytes made, and not in seconds, so that equal questions get equal answers.
    """

    closest_first = False

    def __init__(self, solver: Solver, places: list[Where]) -> None:
        self.solver, self.inquiries = solver, list(map(Inquiry, places))
        self.current: list[Inquiry] = []
        """Those that the current sweep serves."""
        self.work = 0
        n = len(solver.leaves)
        self.turn = n * (10_000 + 5 * n)
        """The work between two random histories, which leaves them about a quarter of the time."""
        self._next_turn, self._give_up_at = self.turn, 0.0
        self._height = None if places[0].height is None else Gap(solver, places[0].height)

    def prove(self, inquiry: Inquiry, run: Run) -> None:
        """Keep the evidence of the first history whose cut is not the reference's, and `add` that cut."""
        raise NotImplementedError

    def review(self) -> None:
        """After each turn, close the inquiries that are not worth more work."""
        raise NotImplementedError

    def run(self) -> list[Inquiry]:
        labels = self.solver.setting.data.labels
        ends = {1: (labels,), len(labels): tuple((label,) for label in labels)}
        for inquiry in self.inquiries:
            if inquiry.where.clusters in ends:
                inquiry.found[ends[inquiry.where.clusters]] = None
                inquiry.close(None)
        try:
            if any(inquiry.open for inquiry in self.inquiries):
                self._search()
        except STOPS as error:
            for inquiry in self.inquiries:
                inquiry.close(reason_for(error))
        return self.inquiries

    def follow_at_random(self) -> None:
        run = self.witnesses.at_random()
        self.note(run)
        for inquiry in self.inquiries:
            if inquiry.stopped and len(inquiry.sample) < SAMPLE_SIZE:
                inquiry.sample.append(run.cut(inquiry.where))

    def note(self, run: Run) -> None:
        for inquiry in self.inquiries:
            if inquiry.open or (inquiry.stopped and not inquiry.ambiguous):
                partition = run.cut(inquiry.where)
                if len(inquiry.found) == 1 and partition not in inquiry.found:
                    self.prove(inquiry, run)
                self.add(inquiry, partition)

    def add(self, inquiry: Inquiry, partition: Partition) -> None:
        if partition in inquiry.found:
            return
        if len(inquiry.found) * len(self.solver.leaves) >= MAX_LABELS_LISTED:
            inquiry.close("too many")
            return
        inquiry.found[partition] = None
        self.report(inquiry)

    def report(self, inquiry: Inquiry) -> None:
        self.solver.clock.found(inquiry.where.clusters, len(inquiry.found))

    def _search(self) -> None:
        self.witnesses = Witnesses(self.solver, self._height, closest=self.closest_first)
        reference = self.witnesses.reference
        self._sealing = Sealing(reference)
        self.note(reference)
        if len(reference.merges) >= 30 and 2 * sum(s.tie != "none" for s in reference.surveys) > len(reference.merges):
            self._next_turn = 0  # Where most steps tie, a random history goes first, and likely succeeds.
        # Cuts with the same seal share a sweep. Small k goes first: it seals the most, so it is the quickest.
        shared = defaultdict(list)
        for inquiry in self.inquiries:
            if inquiry.open:
                self._apply_the_rules(inquiry)
            if inquiry.open:
                shared[self._sealing.seal(inquiry.where).steps].append(inquiry)
        for done, self.current in enumerate(shared.values()):
            left = self.solver.clock.seconds_left
            self._give_up_at = left * (1 - 1 / (len(shared) - done)) if left < inf else 0
            stopped = self._sweep_within_limits()
            for inquiry in self.current:
                inquiry.close(stopped)

    def _apply_the_rules(self, inquiry: Inquiry) -> None:
        """Those of "When does a tie matter?"."""
        where, reference = inquiry.where, self.witnesses.reference
        certain = self._sealing.certain_steps(where)
        inquiry.certain = reference.partition_after(certain)
        made = reference.made_before(where)
        if certain == made or (self.solver.linkage.picks == "smaller" and self._is_between_heights(made)):
            inquiry.close(None)

    def _is_between_heights(self, made: int) -> bool:
        """Whether the cut is one at a height, which under single linkage no tie can change."""
        if self._height:
            return True
        last, following = self.witnesses.reference.merges[made - 1 : made + 1]
        return (self.closest_first or not self.solver.tolerance) and not following.at_most(last, 1)

    def _sweep_within_limits(self) -> Stop | None:
        try:
            with suppress(_AllAnswered):
                self._sweep()
            return None
        except (OutOfBudget, MemoryError) as error:
            if (reason := reason_for(error)) not in ("time", "memory"):
                raise
        # With no room left for the sweep, random histories may still find a second cut.
        with suppress(OutOfBudget, _AllAnswered):
            for _ in range(SAMPLE_SIZE if reason == "memory" else 0):
                self._meanwhile(self.turn)
        return reason

    def _sweep(self) -> None:
        below, above = inf, -inf
        while True:
            self._stop_if_answered()
            # A seal for the finest cut serves the coarser ones too.
            finest = next(inquiry for inquiry in reversed(self.current) if inquiry.open)
            try:
                return self._sweep_from(self._sealing.seal(finest.where, below, above))
            except SealBroken as broken:
                below, above = min(below, broken.below), max(above, broken.above)

    def _sweep_from(self, seal: Seal) -> None:
        by_count = {inquiry.where.clusters: inquiry for inquiry in self.current}
        if sealed := by_count.get(len(self.solver.leaves) - len(seal.steps)):
            sealed.close(None)
        self._stop_if_answered()
        self._meanwhile(0)
        made = [self.witnesses.reference.merges[step] for step in sorted(seal.steps)]
        if self._height:
            self._note_cuts(by_count[None], made, cuts_at_height(self.solver, made, self._height, self._meanwhile))
            return

        def wanted() -> list[int]:
            return [k for k, inquiry in by_count.items() if k and inquiry.open]

        for k, cuts in cuts_into(self.solver, made, seal, wanted, self._meanwhile):
            if cuts is None:
                by_count[k].close(None)
            else:
                self._note_cuts(by_count[k], made, cuts)

    def _meanwhile(self, work: int) -> None:
        self.work += work
        if self.work >= self._next_turn:
            self._next_turn = self.work + self.turn
            if any(
                inquiry.open and (len(inquiry.sample) < SAMPLE_SIZE or not inquiry.ambiguous)
                for inquiry in self.current
            ):
                self.follow_at_random()
            self.review()
            self._stop_if_answered()
            if self.solver.clock.seconds_left < self._give_up_at:
                raise OutOfBudget("time")

    def _stop_if_answered(self) -> None:
        if not any(inquiry.open for inquiry in self.current):
            raise _AllAnswered

    def _note_cuts(self, inquiry: Inquiry, made: list[Edge], cuts: Cuts) -> None:
        for clusters, route in cuts:
            if not inquiry.open:
                return
            partition = tuple(map(self.solver.labels, clusters))
            if partition not in inquiry.found and not inquiry.ambiguous:
                self.note(self.witnesses.making([*made, *route.merges()]))
                assert partition in inquiry.found, "the sweep found a cut that no history gives"
            self.add(inquiry, partition)
