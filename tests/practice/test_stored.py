from pathlib import Path

import pytest

from publishing.practice import practice_view
from tests.practice.checking import check_marking, oracle_for, oracle_kind, stored_exercises
from tutorial_engine import InputError
from tutorial_engine.classroom.practice.generator import KINDS
from tutorial_engine.present.explain.document import Figure, Heading, flattened, plain
from tutorial_engine.site.directive import Directive, Page

PUBLISHED = Path(__file__).with_name("published.txt")
"""One line for each problem as readers know it. Add a line for a new problem, and never change an old one."""


@pytest.fixture(scope="module")
def exercises():
    return stored_exercises()


def as_published(exercise):
    [given] = exercise.given
    if isinstance(given, Figure):
        data = [*given.layout.leaves, *(link.text for link in given.layout.links)]
    else:
        data = " ".join(plain(cell.line) for cells in given.rows for cell in cells).split()
    prompt = [plain(paragraph.line) for paragraph in exercise.prompt]
    offered = zip("ABCDE", exercise.marking.options, strict=True) if exercise.question.form == "options" else []
    options = [f"({letter}) {plain(answer.text)}" for letter, answer in offered]
    return " ".join([f"{exercise.number}.", *data, *prompt, *options])


def test_numbers_questions_and_options_never_shift(exercises):
    assert list(map(as_published, exercises)) == PUBLISHED.read_text(encoding="utf-8").splitlines()


def test_the_collection_is_complete(exercises):
    assert len(exercises) >= 40
    assert [exercise.number for exercise in exercises] == list(range(1, len(exercises) + 1))
    assert {oracle_kind(oracle_for(exercise.problem)) for exercise in exercises} == set(KINDS)
    forms = {(exercise.question.ask, exercise.question.form) for exercise in exercises}
    assert forms >= {("statements", "options"), ("height", "options"), ("height", "typed"), ("partition", "typed")}


def test_marking_agrees_with_the_oracle(exercises):
    for exercise in exercises:
        check_marking(exercise)


def test_each_solution_works_every_branch(exercises):
    for exercise in exercises:
        if exercise.question.given == "dendrogram" or exercise.question.ask == "between":
            continue
        histories = len(oracle_for(exercise.problem).histories)
        headings = [block.line for block in flattened(exercise.working()) if isinstance(block, Heading)]
        assert sum(text.startswith("History") for text in headings) == (histories if histories > 1 else 0)


def test_a_dendrogram_to_read_is_the_only_one(exercises):
    trees = [oracle_for(e.problem).dendrograms() for e in exercises if e.question.given == "dendrogram"]
    assert list(map(len, trees)) == [1] * 5


def test_only_problem_34_warns_of_a_lucky_slip(exercises):
    lucky = [(e.number, a.text) for e in exercises for a in e.marking.right if "happens to give" in plain(a.feedback)]
    assert lucky == [(34, "6.5")]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('matrix = [[1], [2, 3]]\nask = "colour"', "colour"),
        ('matrix = [[1], [2, 3]]\nask = "height"\nanswer = 1', "answer"),
        ('matrix = [[1], [2, 3]]\nask = "height"', "too few wrong options"),
    ],
)
def test_a_broken_problem_is_named(fields, message, tmp_path):
    (tmp_path / "broken.toml").write_text(f'[[problem]]\nnumber = 7\nlinkage = "single"\n{fields}')
    with pytest.raises(InputError, match=f"Problem 7: .*{message}"):
        practice_view(tmp_path, Directive(["practice", "broken"], Page()))
