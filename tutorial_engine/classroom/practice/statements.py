"""The question "which of I, II and III are true?"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations, pairwise
from typing import Any

from ...core.history import History
from ...present.explain.document import Span, Strong, joined, say
from ...present.explain.words import listed, listing
from ...problem import Problem
from .question import Answer, Marking, Question, minimum_phrase, name, route, shown, spelled

NUMERALS = ("I", "II", "III")
Histories = Sequence[History]


@dataclass(frozen=True)
class Statement:
    claim: str
    true: bool
    reason: Span


def _forced_start(histories: Histories, _: str) -> Statement:
    step = histories[0].steps[0]
    alone = "" if step.merge.tied else " alone"
    reason = f"At the first step {minimum_phrase(step)}{alone}."
    return Statement("The first merge is forced.", not step.merge.tied, reason)


def _history_count(histories: Histories, count: str) -> Statement:
    claim = "There is exactly one history." if count == "1" else f"There are exactly {count} histories."
    orders = "; or ".join(" then ".join(name(merge.cluster) for merge in history.merges[:-1]) for history in histories)
    reason = f"There are {len(histories)} orders in which the clusters can form: {orders}."
    return Statement(claim, len(histories) == int(count), reason if histories[1:] else "No step has a tie.")


def _one_dendrogram(histories: Histories, _: str) -> Statement:
    trees = [history.dendrogram for history in histories]
    varying = sorted(frozenset.union(*trees) - frozenset.intersection(*trees))
    reason = f"Only some histories form {name(varying[0])}." if varying else "The same clusters always form."
    return Statement("Every history gives the same dendrogram.", not varying, reason)


def _same_heights(histories: Histories, _: str) -> Statement:
    claim = "Every history has the same merge heights."
    # Sorted, because a difference in order alone would make the claim ambiguous.
    heights = list(dict.fromkeys(tuple(sorted(history.heights)) for history in histories))
    first, *others = (listed([shown(height) for height in each]) for each in heights)
    if others:
        return Statement(claim, False, f"One history merges at {first}. Another merges at {others[0]}.")
    return Statement(claim, True, f"The heights are always {first}.")


def _uniqueness(where: str, histories: Histories, **cut: Any) -> Statement:
    cuts = list(dict.fromkeys(spelled(history.cut(**cut)) for history in histories))
    reason = ("The cut can give " if cuts[1:] else "The cut always gives ", listing(cuts, "or"), ".")
    return Statement(f"The cut {where} is unique.", len(cuts) == 1, reason)


def _can_form(histories: Histories, cluster: str) -> Statement:
    claim = f"Some history forms the cluster {cluster}."
    for history in histories:
        for made, merge in enumerate(history.merges):
            if name(merge.cluster) == cluster:
                joins = f"{name(*merge.pair)} can merge at {shown(merge.height)}"
                return Statement(claim, True, route(history.merges[:made], joins))
    formed = sorted({name(merge.cluster) for history in histories for merge in history.merges})
    return Statement(claim, False, f"The only clusters that can form are {listed(formed)}.")


def _always_forms(histories: Histories, cluster: str) -> Statement:
    claim = f"Every history forms the cluster {cluster}."
    for history in histories:
        if cluster not in (formed := [name(merge.cluster) for merge in history.merges]):
            return Statement(claim, False, f"One history forms {listed(formed)}, and never {cluster}.")
    there_are = f"There are {len(histories)} histories" if histories[1:] else "There is 1 history"
    return Statement(claim, True, f"{there_are}, and {cluster} always forms.")


def _inversion(histories: Histories, _: str) -> Statement:
    claim = "Some history has a merge that is lower than the one before it."
    for before, after in (pair for history in histories for pair in pairwise(history.merges)):
        if after.height < before.height:
            forms = [f"{name(merge.cluster)} forms at {shown(merge.height)}" for merge in (before, after)]
            return Statement(claim, True, ", and then ".join(forms) + ".")
    return Statement(claim, False, "The heights never fall, in any history.")


TOPICS: dict[str, Callable[[Histories, str], Statement]] = {
    "forced-start": _forced_start,
    "histories": _history_count,
    "one-dendrogram": _one_dendrogram,
    "same-heights": _same_heights,
    "unique-cut": lambda histories, k: _uniqueness(f"into {k} clusters", histories, clusters=int(k)),
    "unique-height-cut": lambda histories, h: _uniqueness(f"at height {h}", histories, height=float(h)),
    "can-form": _can_form,
    "always-forms": _always_forms,
    "inversion": _inversion,
}


def statements_question(problem: Problem, histories: Histories, question: Question) -> Marking:
    topics = [topic.partition(" ") for topic in question.statements]
    return statements_marking([TOPICS[topic](histories, given) for topic, _, given in topics], question.statements)


def statements_marking(three: Sequence[Statement], salt: Sequence[str] = ()) -> Marking:
    """All eight answers. The salt decides which wrong ones come first."""
    statements = dict(zip(NUMERALS, three, strict=True))
    verdicts = {n: (f"{n} is {'true' if s.true else 'false'}. ", s.reason) for n, s in statements.items()}

    right, wrong = [], []
    for place, chosen in enumerate(chosen for size in range(4) for chosen in combinations(NUMERALS, size)):
        only = " only" if len(chosen) < 3 else ""
        text = listed(chosen) + only if chosen else "None"
        if misjudged := [n for n, statement in statements.items() if statement.true != (n in chosen)]:
            wrong.append(Answer(place, text, ("Statement ", verdicts[misjudged[0]])))
        else:
            right.append(Answer(place, text, joined(verdicts.values(), " ")))
    # Options close to the truth would point to it. A digest picks them blindly, and alike in every Python.
    wrong.sort(key=lambda answer: sha256(f"{answer.key} {' '.join(salt)}".encode()).digest())
    claims = [say(Strong(f"{numeral}."), f" {statement.claim}") for numeral, statement in statements.items()]
    return Marking([say("Which of these statements are true?"), *claims], right, wrong, list(verdicts.values()))
