"""Versions ask the same questions about the same ties, and yet differ."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from tests.practice.checking import check_marking, generated, letters, oracle_for
from tutorial_engine import InputError, Problem, load_example
from tutorial_engine.classroom.practice.data import lettered_matrix, lettered_points, numbers_of
from tutorial_engine.classroom.practice.generator import generate
from tutorial_engine.classroom.practice.sets import own_exercises
from tutorial_engine.classroom.practice.versions import disguises, in_versions
from tutorial_engine.core.linkages import LINKAGES
from tutorial_engine.present.explain.document import plain
from tutorial_engine.present.formats.text import to_text

EXAMPLES = ["average-divergence", "centroid-disjoint", "hidden-tie", "inversion", "ward-line", "weighted-memory"]


def on_paper(problem):
    return own_exercises(1, problem, None, on_paper=True)


def histories(problem, rename=lambda cluster: cluster, rescale=lambda height: height):
    return {
        tuple((frozenset(rename(letters(cluster))), round(rescale(float(height)), 6)) for cluster, height, _ in history)
        for history in oracle_for(problem).histories
    }


@pytest.mark.parametrize("linkage", LINKAGES)
def test_every_history_is_the_originals_renamed_and_rescaled(linkage):
    from_a_matrix = Problem(load_example("average-divergence").problem.data, linkage)
    for problem in (from_a_matrix, generate(1, linkage, 5, "overlapping"), generate(1, linkage, 5, "after-update")):
        for _, (how, version) in zip(range(8), disguises(Random(1), problem, 30), strict=False):
            expected = histories(
                problem, lambda c, how=how: map(how.letters.get, c), lambda h, how=how: how.factor * h + how.shift
            )
            assert histories(version) == expected
            assert len(expected) > 1


def check_versions(versions):
    for alike in zip(*versions, strict=True):
        for exercise in alike:
            check_marking(exercise)
        assert len({(e.question.ask, e.question.step, len(e.marking.right)) for e in alike}) == 1
        if alike[0].question.ask == "statements":
            assert len({plain(e.marking.right[0].feedback).count("is true.") for e in alike}) == 1


@pytest.mark.parametrize("example", EXAMPLES)
def test_versions_of_own_data_are_marked_as_the_oracle_would(example):
    problem = load_example(example).problem
    for exercises in (on_paper(problem), own_exercises(1, problem, None, on_paper=False)):
        check_versions([exercises, *in_versions(1, exercises, 4)])


def test_versions_of_generated_problems_are_marked_as_the_oracle_would():
    exercises = [*generated(2, 12), *generated(2, 16, "average", kind="no-tie")]
    assert {"join", "update"} <= {exercise.question.ask for exercise in exercises}
    check_versions(in_versions(2, exercises, 3))


@pytest.mark.parametrize(
    ("example", "unit", "largest"), [("average-divergence", "0.1", 10), ("six-objects", "0.5", 120)]
)
def test_thirty_versions_differ_and_stay_pleasant(example, unit, largest):
    versions = in_versions(1, on_paper(load_example(example).problem), 30)
    data = [numbers_of(exercises[0].problem.data) for exercises in versions]
    assert len(set(data)) == 30
    assert max(Counter(first.histories[0].heights[-1] for first, *_ in versions).values()) <= 6
    numbers = {number for rows in data for row in rows for number in row}
    assert all(0 <= number <= largest and number % Fraction(unit) == 0 for number in numbers)


@pytest.mark.parametrize(("example", "rescalings"), [("average-divergence", 30), ("six-objects", 19)])
def test_no_version_keeps_the_distances_and_few_share_them(example, rescalings):
    drawn = islice(disguises(Random(1), load_example(example).problem, 30), 30)
    used = {(how.factor, how.shift) for how, _ in drawn}
    assert len(used) == rescalings
    assert (1, 0) not in used


def test_long_numbers_get_only_small_scales_and_too_few_disguises_are_refused():
    exercises = on_paper(Problem(lettered_matrix([[2000], [2000, 3001]]), "ward"))
    with pytest.raises(InputError, match="only 12 different versions"):  # Three orders at the scales 2 to 5.
        in_versions(1, exercises, 30)


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_many_histories_are_marked_in_full_and_the_first_six_are_worked(linkage):
    exercises = on_paper(Problem(lettered_points([[x, 0] for x in range(1, 6)]), linkage))
    check_versions(in_versions(1, exercises, 2))
    text = to_text(exercises[0].working())
    assert f"There are {len(oracle_for(exercises[0].problem).histories)} histories. The first 6 are worked" in text
    assert text.count("History ") == 6


def test_too_many_histories_are_refused():
    with pytest.raises(InputError, match="more than 40 histories"):
        on_paper(Problem(lettered_points([[x, 0] for x in range(6)]), "single"))
