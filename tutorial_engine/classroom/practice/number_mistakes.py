"""The wrong numbers that real mistakes lead to, each with a sentence that names the mistake."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice

from ...core.exact import ZERO, Exact
from ...core.history import History
from ...core.labels import Pair
from ...core.linkages import centroid, median
from ...core.steps import Merge, Step, Update
from ...present.explain.words import Names, counted, linkage_name
from ...problem import Problem
from .question import looks_like, name

Mistake = tuple[Exact, str]

RULES: dict[str, tuple[str, Callable[[Sequence[Exact]], Exact]]] = {
    "single": ("smallest", min),
    "complete": ("largest", max),
    "average": ("mean", lambda values: sum(values, ZERO) / len(values)),
}
"""The linkages that need only the distances between members, and so are the ones that a student uses by mistake."""
_UNWEIGHTED = {"average": "weighted", "centroid": "median"}


def rule_mistakes(linkage: str, across: Sequence[Exact], objects: int, between: str) -> Iterator[Mistake]:
    for other, (word, rule) in RULES.items():
        if other != linkage:
            uses = f"That uses {other} linkage, not {linkage_name(linkage)}"
            yield rule(across), f"{uses}: it is the {word} distance {between}."
    if linkage == "average":
        advice = f"Divide by the {len(across)} pairs {between}."
        yield sum(across, ZERO) / objects, f"That divides the sum by the {objects} objects. {advice}"


def update_mistakes(step: Step, update: Update) -> Iterator[Mistake]:
    """Wrong values for the dissimilarity between a new cluster and one other."""
    setting, (left, right) = step.setting, step.merge.pair
    name = Names(setting).cluster
    union, other, linkage = name(step.merge.cluster), name(update.other), setting.linkage
    across = [setting.data[i, j] for i in step.merge.cluster for j in update.other]
    between = f"between the members of {union} and {other}"

    if not setting.unsquared:
        yield from _weighting_mistakes(step, update)
    if setting.rule.squared:
        yield update.result.squared(), f"That is the square of the dissimilarity of {union} to {other}. Take its root."
    yield from rule_mistakes(linkage, across, len(step.merge.cluster + update.other), between)
    yield sum(across, ZERO), f"That adds up the distances {between}. No linkage stops at the sum."
    for part, old in ((left, update.to_left), (right, update.to_right)):
        yield old, f"That is the old value from {name(part)} to {other}. It needs an update once {union} forms."
    yield step.merge.height, f"That is the height at which {union} forms, not its dissimilarity to {other}."


def _weighting_mistakes(step: Step, update: Update) -> Iterator[Mistake]:
    linkage, (left, right) = step.setting.linkage, step.merge.pair
    name, root = Names(step.setting).cluster, step.setting.rule.dissimilarity
    x, y, a, b, k = update.to_left, update.to_right, len(left), len(right), len(update.other)
    ak, bk, ab = map(step.setting.rule.entry, (x, y, step.merge.height))
    small, large = sorted((left, right), key=len)
    sizes = f"{name(large)} holds {len(large)} objects and {name(small)} holds {len(small)}"
    if linkage == "average" and a != b:
        yield (x + y) / 2, f"That is an unweighted average of the two old values. {sizes}, so weight them by size."
        often = "twice" if (len(small), len(large)) == (1, 2) else "too often"
        yield (x * b + y * a) / (a + b), f"That swaps the weights, so it counts {name(small)} {often}. {sizes}."
    elif linkage == "weighted":
        yield (x * a + y * b) / (a + b), "That weights by size. Weighted linkage counts the two old values equally."
    elif linkage == "centroid" and a != b:
        yield root(median(ak, bk, ab, a, b, k)), f"That takes the unweighted midpoint of two centroids. {sizes}."
    elif linkage == "median":
        yield root(centroid(ak, bk, ab, a, b, k)), "That weights by size. Median linkage takes the plain midpoint."
    elif linkage == "ward":
        between_centroids = root(update.result.squared() * Fraction(a + b + k, 2 * (a + b) * k))
        yield between_centroids, "That is the distance between the centroids. Ward linkage also allows for the sizes."


def height_mistakes(problem: Problem, histories: Sequence[History], number: int) -> Iterator[Mistake]:
    """Wrong heights for the merge with this number."""
    for history in histories:
        if last := last_update(history, history.merges[number - 1].pair):
            yield from update_mistakes(*last)
    for history in under_other_rules(problem):
        yield history.heights[number - 1], wrong_linkage(problem.linkage, history.setting.linkage)
    for history in histories:
        step = history.steps[number - 1]
        for (i, x), (j, y) in combinations(enumerate(step.clusters), 2):
            yield step.matrix[i][j], f"That is the dissimilarity of {name(x, y)}, but another pair is closer."
        for other_number, height in enumerate(history.heights, 1):
            yield height, f"That is the height of merge {other_number}. Count the merges again."


def last_update(history: History, pair: Pair) -> tuple[Step, Update] | None:
    """The update that gave two clusters their dissimilarity. Two single objects have none."""
    for step in reversed(history.steps):
        if step.merge.cluster in pair:
            [other] = set(pair) - {step.merge.cluster}
            to_left, to_right = (history.between(part, other) for part in step.merge.pair)
            return step, Update(other, to_left, to_right, history.between(*pair))
    return None


def lucky_slip(problem: Problem, histories: Sequence[History], height: Exact, number: int) -> Sequence[Merge]:
    """The merges, if any, after which an unweighted mean gives this height, though it belongs to another branch."""
    if problem.linkage not in _UNWEIGHTED:
        return []
    # The weights may be left out of every update, or only the last.
    unweighted = Problem(problem.data, _UNWEIGHTED[problem.linkage])
    slips = [(history, history.heights[number - 1]) for history in unweighted.histories()]
    for history in histories:
        if last := last_update(history, history.merges[number - 1].pair):
            slips += [(history, value) for value, _ in islice(_weighting_mistakes(*last), 1)]
    pairs = {history.merges[number - 1].pair for history in histories if history.heights[number - 1] == height}
    for history, value in slips:
        if looks_like(float(value), [float(height)]) and history.merges[number - 1].pair not in pairs:
            return history.merges[: number - 1]
    return []


def eligible_mistakes(step: Step) -> Iterator[Mistake]:
    """Wrong counts of the eligible pairs."""
    count, n = len(step.eligible), len(step.clusters)
    (x, y), tied = step.eligible[0], {cluster for pair in step.eligible for cluster in pair}
    values = [value for i, row in enumerate(step.matrix) for value in row[:i]]
    runner_up = min((value for value in values if value > step.minimum), default=step.minimum)
    mistakes = [
        (2 * count, f"That counts each pair twice. {name(x)} with {name(y)} is the same as {name(y)} with {name(x)}."),
        (1, "That stops at the first pair with the minimum. Scan the whole matrix, because there is a tie."),
        (len(tied), "That counts the clusters at the minimum. Count the pairs."),
        (count + values.count(runner_up), "That counts the next smallest value too. Only the minimum is eligible."),
        (len(values), f"That counts every pair of the {counted(n, 'cluster')}. Only the minimum is eligible."),
        (n, "That counts the zeros on the diagonal. A cluster cannot merge with itself."),
        (0, "A tie does not stop the method. Every pair at the minimum is eligible."),
    ]
    return ((Exact.of(wrong), feedback) for wrong, feedback in mistakes)


def under_other_rules(problem: Problem) -> list[History]:
    """The histories of the same data under each linkage that a student might use by mistake."""
    return [each for other in RULES if other != problem.linkage for each in Problem(problem.data, other).histories()]


def wrong_linkage(asked: str, used: str) -> str:
    words = f"That is what {linkage_name(used)} linkage gives. This problem uses {linkage_name(asked)} linkage."
    if _UNWEIGHTED.get(asked) == used:
        words += " In every update, weight the two parts by their sizes."
    return words
