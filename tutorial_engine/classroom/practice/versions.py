"""The same questions for each student, on relabelled and rescaled data that have the same ties.

Every linkage commutes with multiplying all dissimilarities by one positive number. Those that never square also
commute with adding one number to them all. So each history of a version is a history of the original, renamed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, groupby, islice, product
from random import Random

from ...core.dissimilarities import Dissimilarities, from_triangle
from ...core.errors import InputError
from ...core.exact import exactly
from ...core.metrics import from_coordinates
from ...present.explain.words import listed
from ...problem import Problem
from .data import fits_four_digits, numbers_of, unit_of
from .exercise import Exercise, Versions
from .question import Question

MAX_VERSIONS = 100
_MAX_PROBLEMS = 2000
_FACTORS, _SHIFTS = range(1, 21), range(21)
_SMALL_FACTOR = 5
_LEAST_VARIETY = 4
_MAX_DRAWS = 5000


@dataclass(frozen=True)
class Disguise:
    """Each object takes a new letter, and each dissimilarity d becomes factor × d + shift."""

    letters: Mapping[str, str]
    factor: int
    shift: Fraction

    def data(self, data: Dissimilarities) -> Dissimilarities:
        labels, rows = [self.letters[label] for label in data.labels], numbers_of(data)
        changed = [[self.factor * value + self.shift for value in row] for row in rows]
        if data.points:
            return from_coordinates(labels, changed, data.metric or "euclidean", columns="xyzw"[: len(rows[0])])
        return from_triangle(labels, changed)

    def question(self, random: Random, question: Question) -> Question:
        height = question.height
        return replace(
            question,
            to=self._renamed(question.to),
            pair=sorted(map(self._renamed, question.pair)),
            height=None if height is None else float(self.factor * exactly(height) + self.shift),
            statements=list(map(self._renamed, random.sample(question.statements, len(question.statements)))),
        )

    def in_words(self, labels: Sequence[str]) -> str:
        """The labels are the instructor's own, in the order of the original letters. Generated data have none."""
        if not labels:
            return ""
        renamed = [f"{letter} was {label}" for letter, label in sorted(zip(self.letters.values(), labels, strict=True))]
        scaled = f"{self.factor}d" if self.factor > 1 else "d"
        shifted = f" + {float(self.shift):g}" if self.shift else ""
        return f"{listed(renamed)}. Each distance d became {scaled}{shifted}."

    def _renamed(self, text: str) -> str:
        """Each run of capitals is a cluster, as in "can-form AB"."""
        return re.sub("[A-Z]+", lambda cluster: "".join(sorted(self.letters[label] for label in cluster[0])), text)


def in_versions(seed: int, exercises: Sequence[Exercise], count: int, labels: Sequence[str] = ()) -> Versions:
    """No two versions share the data of a problem, and none has the original's distances."""
    if not 1 <= count <= MAX_VERSIONS:
        raise InputError(f"The number of versions must be from 1 to {MAX_VERSIONS}, not {count}.")
    if count * len(exercises) > _MAX_PROBLEMS:
        raise InputError(f"All versions together can hold {_MAX_PROBLEMS:,} problems. Ask for fewer of either.")
    random = Random(f"{seed} versions")
    versions: list[list[Exercise]] = [[] for _ in range(count)]
    for problem, its_exercises in groupby(exercises, lambda exercise: exercise.problem):
        disguised = list(islice(disguises(random, problem, count), count))
        if len(disguised) < count:
            raise InputError(f"These data allow only {len(disguised)} different versions. Add an object.")
        for each in its_exercises:
            for version, (how, new) in zip(versions, disguised, strict=True):
                version.append(Exercise(each.number, new, how.question(random, each.question), how.in_words(labels)))
    return versions


def disguises(random: Random, problem: Problem, count: int) -> Iterator[tuple[Disguise, Problem]]:
    """Each with the problem that it gives. The mildest rescalings that are enough for the count take turns."""
    data = problem.data
    shifts = [0] if data.points or problem.setting.rule.squared else _SHIFTS
    factors = [factor for factor in _FACTORS if factor <= _SMALL_FACTOR or fits_four_digits(data, factor)]
    # The original's answers may be published, so no version keeps its distances.
    changes = [pair for pair in product(factors, shifts) if pair != (1, 0)]
    rescalings = sorted(changes, key=lambda pair: 3 * pair[0] + pair[1])[: max(count, _LEAST_VARIETY)]
    random.shuffle(rescalings)
    seen = {numbers_of(data)}
    for factor, shift in islice(cycle(rescalings), _MAX_DRAWS):
        letters = dict(zip(data.labels, random.sample(data.labels, len(data)), strict=True))
        disguise = Disguise(letters, factor, shift * unit_of(data))
        new = disguise.data(data)
        if numbers_of(new) not in seen:
            seen.add(numbers_of(new))
            yield disguise, Problem(new, problem.linkage)
