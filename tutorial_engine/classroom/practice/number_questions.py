"""Questions whose answer is a number: an update, a height, a count of eligible pairs, or a linkage between clusters."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

from ...core.exact import ZERO, Exact
from ...core.history import History
from ...present.explain.centres import centre, works_from_centres
from ...present.explain.document import say
from ...present.explain.numbers import decimal
from ...present.explain.words import listed
from ...present.explain.worked import numbers_for, update_sentences
from ...problem import Problem
from .number_mistakes import (
    RULES,
    Mistake,
    eligible_mistakes,
    height_mistakes,
    lucky_slip,
    rule_mistakes,
    update_mistakes,
)
from .question import Answer, Marking, Question, looks_like, minimum_phrase, name, route, shown

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def update_question(problem: Problem, histories: Sequence[History], question: Question) -> Marking:
    """The prompt names the merges so far, so even at a tie there is one answer."""
    step = histories[0].steps[question.step - 1]
    [update] = (update for update in step.updates if name(update.other) == question.to)
    merges = ", then ".join(name(*merge.pair) for merge in histories[0].merges[: question.step])
    union, (left, right) = name(step.merge.cluster), step.merge.pair
    prompt = f"Merge {merges}. What is the dissimilarity between {union} and {question.to}?"
    reason = update_sentences(histories[0], step, update, numbers_for([step]))
    if not works_from_centres(step.setting):
        reason = (
            f"Before the merge, {question.to} was at {shown(update.to_left)} from {name(left)} and at "
            f"{shown(update.to_right)} from {name(right)}. {reason}"
        )
    return number_marking(prompt, [(update.result, reason)], update_mistakes(step, update))


def height_question(problem: Problem, histories: Sequence[History], question: Question) -> Marking:
    number = question.step
    which = "last" if number == len(problem.data) - 1 else _ORDINALS[number - 1]
    right = []
    for history in histories:
        merge = history.merges[number - 1]
        joins = f"the {which} merge joins {name(*merge.pair)} at {shown(merge.height)}"
        reason = route(history.merges[: number - 1], joins)
        if slip := lucky_slip(problem, histories, merge.height, number):
            gives = f"an unweighted mean happens to give {shown(merge.height)} too"
            reason += (
                f" Check your branch. {route(slip, gives)} That is a mistake: weight the two parts by their sizes."
            )
        right.append((merge.height, reason))
    return number_marking(
        f"At what height can the {which} merge happen?", right, height_mistakes(problem, histories, number)
    )


def eligible_question(problem: Problem, histories: Sequence[History], question: Question) -> Marking:
    """No tie may come before the step."""
    step = histories[0].steps[question.step - 1]
    reason = route(histories[0].merges[: question.step - 1], minimum_phrase(step))
    prompt = f"How many pairs are eligible for the {_ORDINALS[question.step - 1]} merge?"
    return number_marking(prompt, [(Exact.of(len(step.eligible)), reason)], eligible_mistakes(step))


def number_marking(prompt: str, right: Iterable[tuple[Exact, str]], mistakes: Iterable[Mistake]) -> Marking:
    valid: dict[Exact, Answer] = {}
    for value, reason in right:
        valid.setdefault(value, Answer(float(value), shown(value), reason))
    # A mistake can happen to give a valid answer, or one that looks the same to two decimals.
    answers = list(valid.values())
    for value, feedback in mistakes:
        if not looks_like(float(value), (float(answer.key) for answer in answers)):
            answers.append(Answer(float(value), shown(value), feedback))
    return Marking([say(prompt)], answers[: len(valid)], answers[len(valid) :])


def between_question(problem: Problem, histories: Sequence[History], question: Question) -> Marking:
    """Under single, complete, average or centroid linkage."""
    data, linkage, (x, y) = problem.data, problem.linkage, question.pair
    if linkage in RULES:
        word, rule = RULES[linkage]
        value = rule([data[pair] for pair in product(x, y)])
        entries = listed([f"d({a}, {b}) = {shown(data[a, b])}" for a, b in product(x, y)])
        reason = f"The pairs with one object from each cluster have {entries}. The {word} is {shown(value)}."
        mistakes = list(_pair_mistakes(problem, x, y))
    else:
        (value, reason), *mistakes = _from_centroids(histories[0], x, y)
        mistakes += _pair_mistakes(problem, x, y)
    prompt = f"Suppose that {x} and {y} are clusters. What is the dissimilarity between them?"
    return number_marking(prompt, [(value, reason)], mistakes)


def _pair_mistakes(problem: Problem, x: str, y: str) -> Iterator[Mistake]:
    data, linkage = problem.data, problem.linkage
    across = [data[pair] for pair in product(x, y)]
    _, rule = RULES.get(linkage, (None, None))
    if rule:
        everything = rule([data[pair] for pair in combinations(x + y, 2)])
        yield everything, "That counts the pairs inside a cluster too. Use only pairs with one object from each."
    yield from rule_mistakes(linkage, across, len(x + y), f"between the members of {x} and {y}")
    if linkage == "average":
        yield sum(across, ZERO), f"That is the sum. Divide it by the {len(across)} pairs."
    if rule:
        for a, others in ((x[0], y), (y[0], x), (x[-1], y), (y[-1], x)):
            one_row = rule([data[a, b] for b in others])
            yield one_row, f"That looks only from {a} to {others}. Every member of both clusters counts."
    for a, b in product(x, y):
        yield data[a, b], f"That is the distance from {a} to {b} alone. Every member of both clusters counts."


def _from_centroids(history: History, x: str, y: str) -> Iterator[tuple[Exact, str]]:
    """The right value with its working, and then the mistakes."""
    p, q = centre(history, tuple(x)), centre(history, tuple(y))
    sides = [abs(u - v) for u, v in zip(p, q, strict=True)]
    square = sum((side**2 for side in sides), Fraction())
    first, second = (", ".join(map(decimal, point)) for point in (p, q))
    working = f"The centroid of {x} is ({first}), and that of {y} is ({second})."
    working += f" The squared distance between them is {decimal(square)}."
    value = Exact.root(square)
    yield value, f"{working} Its root is {shown(value)}."
    yield value.squared(), "That is the square of the dissimilarity. Take its root."
    yield Exact.of(sum(sides)), "That adds the gaps between the centroids' coordinates, as Manhattan distance does."
