"""A set of exercises: on fresh problems, or on an instructor's own data if those can be worked by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random
from string import ascii_uppercase

from ...core.dissimilarities import Dissimilarities, from_triangle
from ...core.errors import InputError
from ...core.metrics import from_coordinates
from ...present.explain.branches import MAX_HISTORIES, all_or_none
from ...present.explain.words import listed
from ...problem import Problem
from .asking import STANDARD, questions_of_kind, questions_on
from .data import fits_four_digits, unit_of
from .exercise import Exercise
from .generator import KINDS, generate, is_possible

OBJECTS = range(3, 9)
_METRICS_BY_HAND = ("euclidean", "manhattan", "chebyshev")
_MAX_COLUMNS = 4
_SMALLEST_UNIT = Fraction(1, 100)
_ROUND = "Add --round 2, or fewer decimals, to set the questions on a rounded matrix."
DEFAULT_COUNT, MAX_COUNT = 10, 100
_EXAM_LINKAGES = ("single", "complete", "average", "centroid")


def fresh_exercises(
    seed: int, count: int, linkage: str | None, size: int | None, kind: str | None, *, on_paper: bool
) -> list[Exercise]:
    """Whatever is not ordered varies: the kind, the exam's four linkages, four or five objects, and the question."""
    if not 1 <= count <= MAX_COUNT:
        raise InputError(f"The count must be from 1 to {MAX_COUNT}, not {count}.")
    random = Random(f"{seed}")
    kinds = _rounds(random, [kind] if kind else [each for each in KINDS if is_possible(linkage or "", each)])
    linkages = _rounds(random, _EXAM_LINKAGES)
    exercises = []
    for number, this_kind in enumerate(islice(kinds, count), 1):
        this_linkage = linkage or next(each for each in linkages if is_possible(each, this_kind))
        this_size = random.choice((4, 5)) if size is None else size
        problem = generate(random.getrandbits(32), this_linkage, this_size, this_kind)
        questions = [STANDARD] if on_paper and number == 1 else questions_of_kind(random, problem, this_kind)
        exercises.append(Exercise(number, problem, questions[number % len(questions)]))
    return exercises


def _rounds(random: Random, items: Sequence[str]) -> Iterator[str]:
    """Each item comes once before any comes again, in an order that gives nothing away."""
    while True:
        yield from random.sample(items, len(items))


def own_exercises(seed: int, source: Problem, count: int | None, *, on_paper: bool) -> list[Exercise]:
    """Every question that suits the data, or the first so many."""
    problem = _by_hand(source)
    questions = questions_on(Random(f"{seed}"), problem, on_paper=on_paper)
    if count is not None and not 1 <= count <= len(questions):
        raise InputError(f"For these data the count must be from 1 to {len(questions)}, not {count}.")
    return [Exercise(number, problem, question) for number, question in enumerate(questions[:count], 1)]


def _by_hand(source: Problem) -> Problem:
    """The problem exactly as the sheet will print it."""
    if len(source.data) not in OBJECTS:
        raise InputError(
            f"Questions to work by hand need {OBJECTS[0]} to {OBJECTS[-1]} objects, "
            f"and the data hold {len(source.data):,}."
        )
    if source.setting.unsquared:
        raise InputError("The questions use each linkage as it is defined, so leave out --unsquared.")
    data = _lettered(source.data)
    if unit_of(data) < _SMALLEST_UNIT:
        raise InputError(f"The numbers have too many decimals to work by hand. {_ROUND}")
    if not fits_four_digits(data):
        raise InputError("Numbers of more than four digits are too long to work by hand. Give them in a larger unit.")
    if source.setting.tolerance:
        raise InputError(f"On paper only equal values tie, so the questions cannot use a tolerance. {_ROUND}")
    problem = Problem(data, source.linkage)
    if not all_or_none(problem.histories(), MAX_HISTORIES):
        raise InputError(
            f"The ties give more than {MAX_HISTORIES} histories, which are too many to follow by hand. "
            "Use fewer objects, or data with fewer ties."
        )
    return problem


def _lettered(data: Dissimilarities) -> Dissimilarities:
    """Answers name clusters like AB, so other labels give way to letters, and a note says which is which."""
    letters, notes = data.labels, list[str]()
    if not set(letters) <= set(ascii_uppercase):
        letters = tuple(ascii_uppercase[: len(data)])
        notes.append(listed([f"{letter} is {label}" for letter, label in zip(letters, data.labels, strict=True)]) + ".")
    if data.points and data.metric in _METRICS_BY_HAND and len(data.points[0]) <= _MAX_COLUMNS:
        return replace(from_coordinates(letters, data.points, data.metric, columns=data.columns), notes=tuple(notes))
    rows = [[data.exact(i, j).fraction for j in range(i)] for i in range(len(data))]
    triangle = [[value for value in row if value is not None] for row in rows]
    if triangle != rows:
        raise InputError(f"These dissimilarities cannot be printed exactly. {_ROUND}")
    return replace(from_triangle(letters, triangle), notes=tuple(notes))
