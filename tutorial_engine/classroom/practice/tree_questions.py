"""Questions that give a dendrogram and no data: where two objects join, and what a cut gives."""

from collections.abc import Iterator, Sequence

from ...core.history import History, first_to_hold
from ...core.labels import Partition
from ...present.explain.document import Span
from ...present.explain.trees import lay_out
from ...present.explain.words import listed
from ...problem import Problem
from .number_mistakes import Mistake
from .number_questions import number_marking
from .partition_question import every_partition, partition_marking, wrong_count
from .question import Marking, Question, name, shown, spelled


def join_question(problem: Problem, histories: Sequence[History], question: Question) -> Marking:
    history, (a, b) = histories[0], question.pair
    join = first_to_hold(history, a, b)
    reason = f"Follow the lines from {a} and from {b} until they meet. That is where {name(*join.pair)} merge"
    right = [(join.height, f"{reason}, at {shown(join.height)}.")]
    prompt = f"At what height are {a} and {b} first in the same cluster?"
    return number_marking(prompt, right, _join_mistakes(history, a, b))


def _join_mistakes(history: History, a: str, b: str) -> Iterator[Mistake]:
    own = [first_to_hold(history, label) for label in (a, b)]
    for label, other, merge in zip((a, b), (b, a), own, strict=True):
        yield merge.height, f"That is where {label} first merges, to form {name(merge.cluster)}. {other} is not in it."
    for merge in reversed(history.merges):
        why = f"{a} and {b} are together before that" if {a, b} <= set(merge.cluster) else "It does not hold both"
        yield merge.height, f"That is where {name(merge.cluster)} forms. {why}."
    low, high = sorted(merge.height for merge in own)
    yield low + high, "That adds two heights. Read the one height at which the lines meet."
    join = first_to_hold(history, a, b).height
    yield join - low, "That is the gap between two merges. A height is measured from zero."
    yield join * 2, "That goes from one leaf to the merge and back to the other. Read the height once."


def tree_cut_question(problem: Problem, histories: Sequence[History], question: Question) -> Marking:
    valid: dict[Partition, Span] = {}
    for history in histories:
        kept = [f"{name(m.cluster)} at {shown(m.height)}" for m in history.merges_before(**question.where)]
        cut = history.cut(**question.where)
        valid.setdefault(cut, (f"The cut keeps {listed(kept) or 'no merge'}. That leaves ", spelled(cut), "."))
    leaves = "".join(lay_out(histories[0]).leaves)
    others = (partition for partition in every_partition(problem.data.labels) if partition not in valid)
    wrong = sorted((*_misreading(histories[0], leaves, question, partition), partition) for partition in others)
    return partition_marking(question, valid.items(), [(partition, feedback) for _, feedback, partition in wrong])


def _misreading(history: History, leaves: str, question: Question, partition: Partition) -> tuple[int, str]:
    """How far-fetched a wrong partition is, and the mistake that leads to it."""
    extra = len(partition) - len(history.cut(**question.where))
    off = abs(extra)
    if question.clusters and off:
        return 9 + off, wrong_count(partition, question.clusters)
    if strays := [cluster for cluster in partition if cluster[1:] and cluster not in history.dendrogram]:
        join = first_to_hold(history, *strays[0])
        fact = f"{listed(strays[0])} first come together in {name(join.cluster)}, at {shown(join.height)}."
        if all(name(sorted(cluster, key=leaves.index)) in leaves for cluster in strays):
            return len(strays) + 2 * off, f"That groups leaves because they stand side by side. {fact}"
        return 5 + off, f"No branch holds {name(strays[0])} alone. {fact}"
    kept = [merge for merge in history.merges if any(set(merge.cluster) <= set(cluster) for cluster in partition)]
    undone = [merge for merge in history.merges if merge not in kept]
    if kept and undone and undone[0].height < kept[-1].height:
        high, low = (f"{name(merge.cluster)} at {shown(merge.height)}" for merge in (kept[-1], undone[0]))
        return off, f"That cut is not level. It keeps {high}, but splits {low}, which is lower."
    if extra < 0:
        last = kept[-1]
        return off - 1, f"That cuts too high. {name(last.cluster)} forms at {shown(last.height)}, above the cut."
    at = "exactly at the cut, so it is included" if float(undone[0].height) == question.height else "below the cut"
    return off - 1, f"That cuts too low. {name(undone[0].cluster)} forms at {shown(undone[0].height)}, {at}."
