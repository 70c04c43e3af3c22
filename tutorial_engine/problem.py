"""Data and a linkage, and the questions that can be asked about them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from .core.budget import DEFAULT_SECONDS, Listener
from .core.display import Displayable
from .core.dissimilarities import Dissimilarities, Number
from .core.errors import InputError
from .core.exact import Exact
from .core.history import History
from .core.linkages import LINKAGES, check_linkage
from .core.metrics import METRICS
from .core.multidendrogram import Multidendrogram
from .core.setting import Setting, Where, checked_height
from .core.tolerance import Tolerance
from .core.verdict import Audit, Count, Cut
from .search import counting, fusing, histories
from .search.clock import Clock
from .search.named import Name, named_then_first
from .search.pairs import Gap, Solver
from .search.rounding import with_rounding
from .search.verdicts import Deciding

DEFAULT_MAX_CLUSTERS = 10


class Problem(Displayable):
    """Dissimilarities and a linkage. `tolerance` is a `Tolerance`, or a number for an absolute one.

    Without one, a unique cut of numbers that may have been rounded is checked against their precision too.
    `tolerance=0` declares them exact.

    With `unsquared`, Ward, centroid or median linkage updates the values as given, as R's `ward.D`, `centroid` and
    `median` do.

    >>> from tutorial_engine import Problem, from_condensed
    >>> problem = Problem(from_condensed([1.0, 1.0, 1.1, 1.5, 1.8, 1.1]), "average")
    >>> problem.cut(clusters=2).verdict
    'not unique'
    """

    def __init__(
        self,
        data: Dissimilarities,
        linkage: str,
        *,
        tolerance: Tolerance | Number | None = None,
        unsquared: bool = False,
    ) -> None:
        if not isinstance(data, Dissimilarities):
            raise InputError("Say what the data are: pass them through from_matrix, from_condensed or from_points.")
        linkage = check_linkage(linkage)
        if unsquared and not LINKAGES[linkage].squared:
            raise InputError(f"{linkage.capitalize()} linkage never squares, so it cannot be unsquared.")
        if LINKAGES[linkage].squared and not unsquared and data.metric not in (None, "euclidean"):
            raise InputError(
                f"{linkage.capitalize()} linkage is defined for Euclidean distance only, not {METRICS[data.metric]}. "
                "Use the Euclidean metric, another linkage, or the unsquared update. To treat these distances as if "
                "they were Euclidean, as R's ward.D2 does, give their matrix."
            )
        if tolerance is not None and not isinstance(tolerance, Tolerance):
            tolerance = Tolerance(absolute=tolerance)
        self.data, self.linkage = data, linkage
        self.setting = Setting(data, linkage, data.tolerance if tolerance is None else tolerance, unsquared)
        self._tolerance, self._solver = tolerance, Solver(self.setting)

    def history(
        self, *merges: tuple[Name, Name], height: Number | Exact | None = None, budget: float | None = None
    ) -> History:
        """One history. It makes the named merges first, and then takes the first pair by label at each tie.

        A cluster is named by any one member, or by all of them. A merge that is not eligible is refused. Under a
        tolerance, give the `height` at which you will cut, so that the merges below it come first.

        >>> from tutorial_engine import load_example
        >>> problem = load_example("average-divergence").problem
        >>> problem.history(), problem.history(("A", "C"))
        (<History ((A, B), (C, D))>, <History (((A, C), D), B)>)
        """
        if len(merges) >= len(self.data):
            raise InputError(f"{len(self.data):,} objects allow only {len(self.data) - 1:,} merges.")
        limit = None if height is None else Gap(self._solver, checked_height(height))
        with self.limited(budget):
            return histories.follow(self._solver, named_then_first(merges, limit)).history

    def histories(self) -> Iterator[History]:
        """Every history, one at a time. There can be vastly many: `count` says how many.

        >>> from tutorial_engine import load_example
        >>> [history.merges[0].cluster for history in load_example("disjoint-ties").problem.histories()]
        [('A', 'B'), ('C', 'D')]
        """
        return histories.every_history(self._solver)

    def dendrograms(self) -> Iterator[History]:
        """One history for each distinct dendrogram.

        >>> from tutorial_engine import load_example
        >>> list(load_example("disjoint-ties").problem.dendrograms())
        [<History ((A, B), (C, D))>]
        """
        return histories.every_history(self._solver, distinct_trees=True)

    def count(self, *, budget: float | None = DEFAULT_SECONDS, progress: Listener | None = None) -> Count:
        """Count the histories and dendrograms. If the budget runs out, the numbers are lower bounds.

        >>> from tutorial_engine import from_condensed
        >>> Problem(from_condensed([0.7] * 15), "average").count()
        <Count: 2,700 histories, 945 dendrograms>
        """
        with self.limited(budget, progress):
            return counting.count(self._solver)

    def cut(
        self,
        *,
        clusters: int | None = None,
        height: Number | Exact | None = None,
        list_all: bool | None = None,
        budget: float | None = DEFAULT_SECONDS,
        progress: Listener | None = None,
    ) -> Cut:
        """The verdict on a cut, and the partitions that it can give.

        A list that is too long to finish quickly gives way to a sample of histories. With `list_all=True` it goes on,
        and with False it stops at the first proof of "not unique". `budget` is in seconds, and None sets no limit. When
        it runs out, or on Ctrl-C, the result holds what is known.

        >>> from tutorial_engine import load_example
        >>> cut = load_example("average-divergence").problem.cut(clusters=2)
        >>> cut.partitions
        ((('A', 'B'), ('C', 'D')), (('A', 'C', 'D'), ('B',)))
        >>> cut.movers
        ('A',)
        """
        where = Where.checked(len(self.data), clusters, height)
        with self.limited(budget, progress):
            [cut] = self._decide([where], list_all, sharpen=True)
        return cut

    def audit(
        self,
        max_clusters: int | None = None,
        *,
        list_all: bool | None = None,
        budget: float | None = DEFAULT_SECONDS,
        progress: Listener | None = None,
    ) -> Audit:
        """The cut at each k from 1 to `max_clusters`, which is 10 by default. The cuts share one budget.

        >>> from tutorial_engine import load_example
        >>> [cut.verdict for cut in load_example("disjoint-ties").problem.audit().cuts]
        ['unique', 'unique', 'not unique', 'unique']
        """
        if max_clusters is not None and max_clusters < 1:
            raise InputError(f"Cannot audit up to {max_clusters} clusters. Give 1 or more.")
        largest = min(max_clusters or DEFAULT_MAX_CLUSTERS, len(self.data))
        places = [Where(clusters, None) for clusters in range(1, largest + 1)]
        with self.limited(budget, progress):
            return Audit(self.setting, tuple(self._decide(places, list_all, sharpen=False)))

    def multidendrogram(self, *, budget: float | None = None) -> Multidendrogram:
        """The tree that merges all tied pairs at once, for single, complete or average linkage.

        >>> from tutorial_engine import load_example
        >>> load_example("average-divergence").problem.multidendrogram().cut(height=1)
        (('A', 'B', 'C'), ('D',))
        """
        with self.limited(budget):
            return fusing.multidendrogram(self._solver)

    @contextmanager
    def limited(self, budget: float | None, progress: Listener | None = None) -> Iterator[None]:
        """A `with` block in which work on this problem raises `OutOfBudget` after so many seconds.

        `cut`, `audit` and `count` stop then too, whatever their own budgets, and return what they know.
        """
        outer = self._solver.clock
        self._solver.clock = Clock(budget, progress, outer)
        try:
            yield
        finally:
            self._solver.clock = outer

    def _decide(self, places: list[Where], list_all: bool | None, *, sharpen: bool) -> list[Cut]:
        cuts = Deciding(self._solver, places, list_all, sharpen).cuts()
        if self._tolerance is None and self.data.precision:
            return with_rounding(self._solver, cuts, self.data.precision)
        return cuts

    def __reduce__(self) -> tuple[Callable[..., "Problem"], tuple[Dissimilarities, str]]:
        """A problem pickles as its setting, without the search's working state."""
        return partial(Problem, tolerance=self._tolerance, unsquared=self.setting.unsquared), (self.data, self.linkage)

    def __repr__(self) -> str:
        linkage = f"unsquared {self.linkage}" if self.setting.unsquared else self.linkage
        return self.data.noted(f"<Problem: {self.data.description}, {linkage} linkage>")
