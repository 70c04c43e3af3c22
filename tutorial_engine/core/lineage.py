"""Exact dissimilarities on demand, since one between large clusters can be a sum of thousands of roots."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import isclose

from .exact import Exact
from .setting import Setting
from .tolerance import EXACT, Tolerance

ESTIMATE_ERROR = 1e-6
"""The largest relative error of an estimate in a result."""
_MOST_REMEMBERED = 200_000


class Lineage:
    """How each cluster formed. The objects are clusters 0 to n - 1, and each union takes the next number."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.sizes = [1] * len(setting.data)
        self.parts: dict[int, tuple[int, int]] = {}
        self._known: dict[tuple[int, int], Exact] = {}

    def join(self, a: int, b: int) -> int:
        union = len(self.sizes)
        self.parts[union] = a, b
        self.sizes.append(self.sizes[a] + self.sizes[b])
        return union

    def between(self, a: int, b: int, at_each_update: Callable[[], None] = lambda: None) -> Exact:
        return self.setting.rule.dissimilarity(self.entry(a, b, at_each_update))

    def entry(self, a: int, b: int, at_each_update: Callable[[], None] = lambda: None) -> Exact:
        """Undo the later of the two merges, and apply the update. Trees run too deep for Python's own recursion."""
        linkage, sizes = self.setting.rule, self.sizes
        todo, done = [(a, b, False)], list[Exact]()
        while todo:
            a, b, parts_are_done = todo.pop()
            younger, older = (a, b) if a > b else (b, a)
            if parts_are_done:
                left, right = self.parts[younger]
                ak, bk = done.pop(), done.pop()
                ab = done.pop() if linkage.uses_ab else None
                value = linkage.update(ak, bk, ab, sizes[left], sizes[right], sizes[older])
                at_each_update()
            elif (younger, older) in self._known:
                value = self._known[younger, older]
            elif younger not in self.parts:
                value = linkage.entry(self.setting.data.exact(younger, older))
            else:
                left, right = self.parts[younger]
                todo += [(younger, older, True), (left, older, False), (right, older, False)]
                if linkage.uses_ab:
                    todo.append((left, right, False))
                continue
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            self._known[younger, older] = value
            done.append(value)
        return done[0]


@dataclass(frozen=True)
class Dissimilarity:
    """How far apart two clusters are: at once as a float, and exactly when asked."""

    estimate: float = field(compare=False)
    _lineage: Lineage = field(compare=False, repr=False)
    _clusters: tuple[int, int] = field(repr=False)

    @property
    def exact(self) -> Exact:
        return self._lineage.between(*self._clusters)

    @property
    def objects(self) -> int:
        """How many objects the two clusters hold, which sets the cost of `exact`."""
        return sum(self._lineage.sizes[cluster] for cluster in self._clusters)

    def at_most(self, other: "Dissimilarity | Exact", tolerance: Tolerance = EXACT) -> bool:
        """Whether this is below the other, or ties with it."""
        if other is self:
            return True
        estimate = float(other) if isinstance(other, Exact) else other.estimate
        limit = estimate * (1 + float(tolerance.relative)) + float(tolerance.absolute)
        if not isclose(self.estimate, limit, rel_tol=4 * ESTIMATE_ERROR):
            return self.estimate < limit
        return self.exact <= tolerance.limit(other if isinstance(other, Exact) else other.exact)
