"""The first question: is the cut unique for the numbers as written?"""

from contextlib import suppress

from ..core.agreement import Agreement
from ..core.setting import Where
from ..core.verdict import Cut
from .clock import STOPS
from .histories import Run
from .inquiry import SAMPLE_SIZE, Inquiry, Search
from .pairs import Solver

_PATIENCE = 2 * 10**8
"""The work that a list of partitions gets by default. It takes some seconds."""
_FIRST_TURNS = 6
_FEW_OBJECTS = 60
"""The list for so few is worth waiting for, however long the sample shows it to be."""
_QUICK_TO_SHARPEN = 200
_SMALLEST_SAMPLE = 10


class Deciding(Search):
    """With `sharpen`, the witnesses differ in one choice. `list_all` is as for `Problem.cut`."""

    def __init__(self, solver: Solver, places: list[Where], list_all: bool | None, sharpen: bool) -> None:
        super().__init__(solver, places)
        self._list_all, self._sharpen = list_all, sharpen

    def cuts(self) -> list[Cut]:
        for inquiry in self.run():
            if inquiry.stopped in ("too many", "memory") and inquiry.ambiguous:
                with suppress(*STOPS):
                    self._sample_until(inquiry, repeats=1)
        return list(map(self._cut, self.inquiries))

    def prove(self, inquiry: Inquiry, run: Run) -> None:
        self._keep(inquiry, self.witnesses.reference, run)
        if self._sharpen and (self._list_all is not False or len(self.solver.leaves) <= _QUICK_TO_SHARPEN):
            self._keep(inquiry, *self.witnesses.sharpened(run, inquiry.where)[:2])
        if self._list_all is False:
            inquiry.close("proved")

    def review(self) -> None:
        if self._list_all is not None or self.work < _FIRST_TURNS * self.turn:
            return
        for inquiry in self.current:
            if inquiry.open and inquiry.ambiguous and (self.work > _PATIENCE or self._is_vast(inquiry)):
                self._sample_until(inquiry, repeats=1)
                inquiry.close("sampled")

    def _is_vast(self, inquiry: Inquiry) -> bool:
        """Whether most random histories give a cut that none gave before."""
        return len(self.solver.leaves) > _FEW_OBJECTS and self._sample_until(inquiry, repeats=0.25)

    def _sample_until(self, inquiry: Inquiry, repeats: float) -> bool:
        """Whether the sample is complete before so large a share of it repeats."""
        while len(set(inquiry.sample)) >= (1 - repeats) * len(inquiry.sample):
            if len(inquiry.sample) == SAMPLE_SIZE:
                return True
            self.follow_at_random()
        return False

    def _keep(self, inquiry: Inquiry, same: Run, other: Run) -> None:
        inquiry.witnesses = same.history, other.history
        self.add(inquiry, other.cut(inquiry.where))

    def _cut(self, inquiry: Inquiry) -> Cut:
        setting, where, partitions = self.solver.setting, inquiry.where, list(inquiry.found)
        rank = {label: rank for rank, label in enumerate(setting.data.labels)}
        ranks = {cluster: [rank[label] for label in cluster] for cluster in set().union(*partitions)}
        partitions[1:] = sorted(partitions[1:], key=lambda partition: [ranks[cluster] for cluster in partition])
        agreement = None
        if inquiry.stopped not in (None, "proved") and inquiry.ambiguous and len(inquiry.sample) >= _SMALLEST_SAMPLE:
            agreement = Agreement(setting.data, partitions[0], tuple(inquiry.sample))
        return Cut(
            setting,
            where.clusters,
            where.height,
            tuple(partitions),
            inquiry.witnesses,
            inquiry.stopped,
            agreement=agreement,
            _certain=inquiry.certain,
        )
