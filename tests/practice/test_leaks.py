"""No question prints another's answer, and the look of a quiz question says nothing of a tie."""

import re
from contextlib import suppress
from random import Random

import pytest

from tests.practice.checking import generated, oracle_for
from tutorial_engine import InputError, Problem
from tutorial_engine.classroom.practice.data import lettered_matrix, lettered_points, numbers_of
from tutorial_engine.classroom.practice.quiz import groups
from tutorial_engine.classroom.practice.sets import own_exercises
from tutorial_engine.classroom.practice.versions import in_versions
from tutorial_engine.core.linkages import LINKAGES
from tutorial_engine.present.explain.document import plain


def own_versions(linkage, *, on_paper):
    """Small whole numbers, which tie often. Those with too many histories are refused."""
    versions = []
    for seed in range(30):
        random, n = Random(seed), 3 + seed % 3
        matrix = lettered_matrix([[random.randint(4, 8) for _ in range(i)] for i in range(1, n)])
        points = lettered_points([[random.randrange(5), random.randrange(5)] for _ in range(n)])
        with suppress(InputError):
            exercises = own_exercises(seed, Problem(points if seed % 2 else matrix, linkage), None, on_paper=on_paper)
            versions += [exercises, *in_versions(seed, exercises, 1)]
    assert len(versions) > 50
    return versions


def printed(exercise):
    return " ".join(plain(paragraph.line) for paragraph in exercise.marking.prompt)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_no_question_on_a_sheet_prints_a_cluster_or_a_height(linkage):
    cuts_at_heights = 0
    for standard, *others in own_versions(linkage, on_paper=True):
        heights = {round(float(h), 2) for history in oracle_for(standard.problem).histories for _, h, _ in history}
        text = " ".join(map(printed, others))
        assert not re.search(r"\b[A-H]+\b", text)
        for height in re.findall(r"height ([\d.]+)", text):
            assert float(height) not in heights
            cuts_at_heights += 1
        keys = [answer.text for exercise in others for answer in exercise.marking.right]
        assert len(set(keys)) == len(keys)
    assert cuts_at_heights > 10


@pytest.mark.parametrize("linkage", LINKAGES)
def test_a_quiz_on_own_data_prints_clusters_only_as_five_options_of_one_question(linkage):
    for exercises in own_versions(linkage, on_paper=False):
        assert not re.search(r"\b[A-H]+\b|height \d", " ".join(map(printed, exercises)))
        assert [exercise.question.ask for exercise in exercises].count("partition") <= 1
        check_options(exercises)


@pytest.mark.parametrize("seed", range(15))
def test_generated_problems_share_no_data_and_offer_five_options(seed):
    exercises = generated(seed, 10)
    assert len({numbers_of(exercise.problem.data) for exercise in exercises}) == 10
    check_options(exercises)


def check_options(exercises):
    for _, [item] in groups([exercises]):
        if not item.typed:
            assert len(set(item.answers)) == 5
            assert set(item.marking.right) < set(item.answers)
