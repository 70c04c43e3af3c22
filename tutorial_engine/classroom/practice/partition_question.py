"""The question "what does this cut give?", with a diagnosis of every partition that it cannot give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import combinations

from ...core.history import History
from ...core.labels import Cluster, Partition
from ...core.steps import Merge
from ...present.explain.document import Span, plain, say
from ...present.explain.words import counted
from ...problem import Problem
from .number_mistakes import under_other_rules, wrong_linkage
from .question import Answer, Marking, Question, minimum_phrase, name, route, shown, spelled

Explained = tuple[Partition, Span]


class _Slip(IntEnum):
    """The mistakes that lead to a wrong partition, the most tempting first."""

    CHAINED = auto()
    WRONG_LINKAGE = auto()
    WRONG_HEIGHT = auto()
    PASSED_OVER = auto()
    WRONG_COUNT = auto()


def partition_question(problem: Problem, histories: Sequence[History], question: Question) -> Marking:
    cut = _Cut(problem, histories, question)
    possible = [] if question.form == "on paper" else every_partition(problem.data.labels)  # There can be thousands.
    wrong = [(*cut.diagnosis(p), p) for p in possible if p not in cut.valid]
    wrong.sort(key=lambda entry: (entry[0], entry[1], plain(entry[2]), entry[3]))
    # Options should show different mistakes, so a mistake that has already appeared waits its turn.
    seen, ranks = Counter[Span](), {}
    for slip, _, feedback, partition in wrong:
        seen[feedback] += 1
        ranks[partition, feedback] = slip == _Slip.WRONG_COUNT, seen[feedback]
    return partition_marking(question, cut.valid.items(), sorted(ranks, key=lambda mistake: ranks[mistake]))


def partition_marking(question: Question, right: Iterable[Explained], wrong: Iterable[Explained]) -> Marking:
    def answers(partitions: Iterable[Explained]) -> list[Answer]:
        return [Answer(plain(spelled(each)), spelled(each), feedback) for each, feedback in partitions]

    where = f"into {question.clusters} clusters" if question.clusters else f"at height {question.height:.12g}"
    return Marking([say(f"Which partition can the cut {where} give?")], answers(right), answers(wrong))


def wrong_count(partition: Partition, k: int) -> str:
    return f"That has {counted(len(partition), 'cluster')}. A cut into {k} clusters leaves exactly {k}."


class _Cut:
    """One cut on every branch, and the ways to get it wrong."""

    def __init__(self, problem: Problem, histories: Sequence[History], question: Question) -> None:
        self._histories, self._k, self._h = histories, question.clusters, question.height
        self._before = [history.merges_before(**question.where) for history in histories]
        self._minima = list(map(_minima, histories))
        self._chained = _chained_clusters(histories)
        self._borrowed = {
            history.cut(**question.where): wrong_linkage(problem.linkage, history.setting.linkage)
            for history in under_other_rules(problem)
        }
        self.valid: dict[Partition, Span] = {}
        for history, merges in zip(histories, self._before, strict=True):
            partition = history.cut(**question.where)
            reason: Span = (route(merges, "the partition is ", end=""), spelled(partition), ".")
            if self._h is not None and len(partition) > 1:
                above = shown(history.heights[len(merges)])
                reason = route(merges, f"the next merge is at {above}, which is above {self._h:.12g}")
            self.valid.setdefault(partition, reason)

    def diagnosis(self, partition: Partition) -> tuple[_Slip, int, Span]:
        """The mistake, how many merges the partition is from a valid one, and the feedback."""
        if self._k and len(partition) != self._k:
            return _Slip.WRONG_COUNT, 0, wrong_count(partition, self._k)
        # Judge it against the history that it follows furthest.
        followed = [_merges_within(merges, partition) for merges in self._before]
        branch, made = followed.index(max(followed)), max(followed)
        history, missed = self._histories[branch], len(self._before[branch]) - made
        stray = len(history.merges) + 1 - len(partition) - made
        off = missed + stray
        if chain := next((self._chained[cluster] for cluster in partition if cluster in self._chained), None):
            return _Slip.CHAINED, off, chain
        if not missed:
            reason = self.valid[history.cut(clusters=self._k, height=self._h)]
            return _Slip.WRONG_HEIGHT, off, ("That goes past the cut. ", reason)
        minimum = self._minima[branch][made]
        if not stray:
            if float(history.heights[made]) == self._h:
                minimum += " A merge exactly at the height of the cut is included."
            return _Slip.WRONG_HEIGHT, off, f"That stops too soon. {minimum}"
        if partition in self._borrowed:
            return _Slip.WRONG_LINKAGE, off, f"{self._borrowed[partition]} {minimum}"
        return _Slip.PASSED_OVER, off, f"That passes over a closest pair. {minimum}"


def _minima(history: History) -> list[str]:
    return [route(history.merges[:made], minimum_phrase(step)) for made, step in enumerate(history.steps)]


def _merges_within(merges: Sequence[Merge], partition: Partition) -> int:
    """How many merges pass before one joins objects that the partition keeps apart."""
    home = {label: cluster for cluster in partition for label in cluster}
    apart = (i for i, merge in enumerate(merges) if len({home[label] for label in merge.cluster}) > 1)
    return next(apart, len(merges))


def _chained_clusters(histories: Sequence[History]) -> dict[Cluster, str]:
    """Clusters that no history forms, but that merging two overlapping pairs at once would."""
    formed = {cluster for history in histories for cluster in history.dendrogram}
    chained = {}
    for step in (step for history in histories for step in history.steps):
        for first, second in combinations(step.eligible, 2):
            union = tuple(sorted({label for cluster in (*first, *second) for label in cluster}))
            if set(first) & set(second) and union not in formed:
                chained[union] = (
                    f"That merges two overlapping pairs at once, to form {name(union)}. "
                    f"Merge either {name(*first)}, or {name(*second)}. Then update and look for the minimum again."
                )
    return chained


def every_partition(labels: Cluster) -> Iterator[Partition]:
    """Every partition, in label order: the last object stands alone, or joins one of the clusters."""
    if not labels:
        yield ()
        return
    for rest in every_partition(labels[:-1]):
        yield (*rest, labels[-1:])
        for i, cluster in enumerate(rest):
            yield (*rest[:i], cluster + labels[-1:], *rest[i + 1 :])
