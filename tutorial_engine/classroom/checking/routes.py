"""The histories that someone's merges may stand for. A tree in brackets leaves the order open, as does "A + B + C"."""

from collections.abc import Iterator, Sequence

from ...core.history import History
from ...core.labels import Pair
from ...problem import Problem
from .claims import Claim
from .linkage_matrix import follow_while_eligible

Met = dict[Claim, list[int]]
"""The claims that come true, in the order in which they do, each with the places of its merges in a history."""


def routes(problem: Problem, claims: Sequence[Claim]) -> Iterator[tuple[History, Met]]:
    """Each history follows the claims for as long as it can."""
    rule, seen = problem.setting.rule, set[frozenset[Pair]]()
    branches = [[(claim.parts[0][0], part[0]) for claim in claims for part in claim.parts[1:]]]
    has_choices = len(branches[0]) > len({claim.turn for claim in claims})
    while branches:
        history, _ = follow_while_eligible(problem, branches.pop())
        owner = {part: claim for claim in claims for part in claim.parts}
        begun, met, made = Met(), Met(), list[Pair]()
        for step in history.replay():
            turn = claims[len(met)].turn if len(met) < len(claims) else None
            pairs = dict.fromkeys([step.merge.pair, *(step.eligible if has_choices else ())])
            due = [(a, b) for a, b in pairs if a in owner and owner[a] is owner.get(b) and owner[a].turn == turn]
            # Taking such a pair now spoils no later merge, so the others need no branch of their own.
            if due and (rule.picks == "smaller" or (rule.reducible and len(owner[due[0][0]].parts) == 2)):
                due = due[:1]
            others = [[*made, pair] for pair in due if pair != step.merge.pair and frozenset([*made, pair]) not in seen]
            seen.update(map(frozenset, others))
            branches += [[(a[0], b[0]) for a, b in other] for other in others]
            if step.merge.pair not in due:
                break
            made.append(step.merge.pair)
            claim = owner[step.merge.pair[0]]
            begun.setdefault(claim, []).append(step.number - 1)
            if len(begun[claim]) == len(claim.parts) - 1:
                met[claim] = begun[claim]
            else:
                owner[step.merge.cluster] = claim
        if len(met) == len(claims) or not due:
            yield history, met
