"""Choosing questions that suit a problem, and whose answers cannot be guessed.

None asks how many pairs tie, since that is nearly always two, and the same in every version.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise
from random import Random

from ...core.history import History
from ...present.explain.branches import MAX_BRANCHES_WORKED, shared_steps
from ...present.explain.worked import heights_of
from ...problem import Problem
from .question import LETTERS, Question, looks_like, name
from .statements import NUMERALS, TOPICS

STANDARD = Question("merges")
_TWO_CLUSTERS = Question("partition", clusters=2)


def questions_of_kind(random: Random, problem: Problem, kind: str) -> list[Question]:
    """Questions that touch what the kind teaches. Only one is asked, so it may print a merge or the tree."""
    histories, n = list(problem.histories()), len(problem.data)
    history = histories[0]
    if kind == "no-tie":
        update = Question("update", step=n - 2, to=name(history.steps[n - 3].updates[0].other))
        questions = [random.choice([_TWO_CLUSTERS, Question("height", step=n - 1)]), update]
        if history.heights == sorted(history.heights):  # A tree with an inversion is too hard to read.
            # The merge is drawn first, because most pairs of objects meet at the root.
            pair = sorted(map(random.choice, random.choice(history.merges[1:]).pair))
            questions.append(Question("join", pair=pair, given="dendrogram"))
            questions.append(Question("partition", height=random.choice(_gaps(history)), given="dendrogram"))
        return questions
    tie = shared_steps(history) + 1
    later = range(min(tie + 1, n - 1), n)
    varying = [step for step in later if len({each.heights[step - 1] for each in histories}) > 1]
    clusters = 2 if kind == "diverging" else max(2, n - tie - random.randrange(2))  # At the tie, or one merge later.
    height = Question("height", step=random.choice(varying or later))
    return [Question("partition", clusters=clusters), height, _statements(random, histories, name_clusters=True)]


def questions_on(random: Random, problem: Problem, *, on_paper: bool) -> list[Question]:
    """Several questions on one problem. Every merge and height answers the first, so none of them prints one."""
    histories, n = list(problem.histories()), len(problem.data)
    statements = _statements(random, histories, name_clusters=False)
    if not on_paper:
        # A quiz cannot mark a tree. It has one cut, since the options for one would narrow down those for another.
        heights = [Question("height", step=step) for step in sorted({2, n - 1})]
        fits_the_options = len({history.cut(clusters=2) for history in histories}) < len(LETTERS)
        return [*heights, _TWO_CLUSTERS, statements] if fits_the_options else [*heights, statements]
    answers = list(map(float, heights_of(histories)))
    cuts = [
        Question("partition", "on paper", height=height)
        for height in _gaps(histories[0])
        if not looks_like(height, answers) and all(len(history.cut(height=height)) > 2 for history in histories)
    ]
    return [STANDARD, Question("partition", "on paper", clusters=2), *random.sample(cuts, len(cuts))[:1], statements]


def _gaps(history: History) -> list[float]:
    """A round number between each merge and the next."""
    gaps = []
    for low, high in pairwise(history.heights):
        roundings = (((low + high) / 2).rounded(decimals) for decimals in range(3))
        gaps += [float(height) for height in roundings if low < height < high][:1]
    return gaps


def _statements(random: Random, histories: Sequence[History], *, name_clusters: bool) -> Question:
    """Three topics. A coin decides whether each is to be true, so that no answer is worth a guess."""
    steps = [step for history in histories for step in history.steps[:-1]]
    claims = {topic: [""] for topic in ("forced-start", "one-dendrogram", "same-heights")}
    claims["unique-cut"] = [str(k) for k in range(2, len(steps[0].clusters))]
    if len(histories) <= MAX_BRANCHES_WORKED:  # More are too many to count.
        claims["histories"] = ["1", "2", "3", "4"]
    if name_clusters:
        claims["can-form"] = [name(sorted(x + y)) for step in steps for x, y in combinations(step.clusters, 2)]
        claims["always-forms"] = [name(step.merge.cluster) for step in steps]
    chosen = []
    for _ in NUMERALS:
        wanted, topics = random.choice([True, False]), random.sample(list(claims), len(claims))
        unused = [(topic, given) for topic in topics for given in random.sample(claims[topic], len(claims[topic]))]
        topic, given = max(unused, key=lambda claim: TOPICS[claim[0]](histories, claim[1]).true == wanted)
        chosen.append(f"{topic} {given}".strip())
        del claims[topic]
    return Question("statements", statements=chosen)
