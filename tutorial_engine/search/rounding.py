"""The second question: is a unique cut still unique when values within the input's precision may tie?"""

from dataclasses import replace

from ..core.labels import Partition
from ..core.setting import Where
from ..core.tolerance import Tolerance
from ..core.verdict import Cut, Rounding
from .histories import Run
from .inquiry import Inquiry, Search
from .pairs import Edge, Solver

_PATIENCE = 6 * 10**7
"""The most work that this question gets. It takes a second or two."""
_FEWEST_TURNS = 2
_CHEAP_TO_WORK_OUT = 50


def with_rounding(solver: Solver, cuts: list[Cut], precision: Tolerance) -> list[Cut]:
    """The same cuts, where each that is unique says whether rounding could change it."""
    unique = [cut for cut in cuts if cut.verdict == "unique"]
    if not unique:
        return cuts
    solver, height = solver.under(precision), unique[0].height
    roundings = _Doubting(solver, [Where(cut.clusters, height) for cut in unique]).roundings(unique)
    if height is not None and roundings[0].safe:
        # That cut took in the merges just above the height. This one leaves out those just below it.
        roundings = _Doubting(solver, [Where(None, precision.limit(height, -2))]).roundings(unique)
    found = iter(roundings)
    return [replace(cut, rounding=next(found)) if cut.verdict == "unique" else cut for cut in cuts]


class _Doubting(Search):
    closest_first = True  # So the reference is a history of the numbers as written.

    def roundings(self, cuts: list[Cut]) -> list[Rounding]:
        return [self._rounding(inquiry, cut) for inquiry, cut in zip(self.run(), cuts, strict=True)]

    def prove(self, inquiry: Inquiry, run: Run) -> None:
        partition = run.cut(inquiry.where)
        inquiry.rounding = self._other(partition)
        self.add(inquiry, partition)
        inquiry.close("proved")
        _, other, departures = self.witnesses.sharpened(run, inquiry.where)
        # An exact tie can be the choice that decides, but only after one that is not exact has led to it.
        for _, taken, closest in reversed(departures):
            if closest < taken:
                inquiry.rounding = self._other(other.cut(inquiry.where), (_value(closest), _value(taken)))
                return

    def review(self) -> None:
        if self.work > max(_PATIENCE, _FEWEST_TURNS * self.turn):
            for inquiry in self.current:
                inquiry.close("sampled")

    def report(self, inquiry: Inquiry) -> None:
        """A second cut here is no proof of "not unique", so no listener hears of it."""

    def _rounding(self, inquiry: Inquiry, cut: Cut) -> Rounding:
        first = next(iter(inquiry.found), cut.partitions[0])
        if first != cut.partitions[0] and cut.height is not None:
            # The merge that has crossed the height is the nearest one to it.
            steps, merges = len(self.solver.leaves) - len(cut.partitions[0]), self.witnesses.reference.merges
            crossed = merges[steps] if len(first) < len(cut.partitions[0]) else merges[steps - 1]
            return self._other(first, (float(cut.height), _value(crossed)))
        return inquiry.rounding or Rounding(self.solver.tolerance, safe=inquiry.stopped is None)

    def _other(self, partition: Partition, values: tuple[float, float] | None = None) -> Rounding:
        return Rounding(self.solver.tolerance, safe=False, partition=partition, values=values)


def _value(pair: Edge) -> float:
    return float(pair.exact) if pair.a.size + pair.b.size <= _CHEAP_TO_WORK_OUT else pair.value
