import re
from collections import Counter
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest

from tests.building import command
from tests.practice.checking import generated, meaning, stored_exercises, valid_answers
from tests.practice.importing import from_canvas, from_moodle, words
from tutorial_engine import Problem, read_text
from tutorial_engine.classroom.practice.data import lettered_matrix
from tutorial_engine.classroom.practice.exercise import Exercise
from tutorial_engine.classroom.practice.moodle import to_moodle
from tutorial_engine.classroom.practice.qti import to_qti
from tutorial_engine.classroom.practice.question import Question
from tutorial_engine.classroom.practice.quiz import QuizWriter
from tutorial_engine.classroom.practice.versions import in_versions
from tutorial_engine.commands.main import main
from tutorial_engine.present.explain.document import Figure, plain, say
from tutorial_engine.present.explain.trees import lay_out
from tutorial_engine.present.explain.worked import first_matrix

SYSTEMS = {"moodle": (to_moodle, from_moodle), "qti": (to_qti, from_canvas)}
MARKUP = ["$$x$$", r"\(y\)", "@@PLUGINFILE@@/a", "_____", "{#1}", "[[1]]", "B-)", "(y)", ":)"]


@pytest.fixture(scope="module", params=SYSTEMS)
def system(request):
    return SYSTEMS[request.param]


@pytest.fixture(scope="module")
def stored():
    return stored_exercises()


@pytest.fixture(scope="module")
def imported(system, stored):
    write, read = system
    return [
        (exercise, *versions) for exercise, versions in zip(stored, read(write("T", [stored])).values(), strict=True)
    ]


def exercise_on(rows, ask, **asked):
    return Exercise(1, Problem(lettered_matrix(rows), "average"), Question(ask, **asked))


def round_trip(system, exercise):
    write, read = system
    [[question]] = read(write("T", [[exercise]])).values()
    return question


def check_marks(exercise, question):
    valid, marking = valid_answers(exercise), exercise.marking
    if question.options:
        meanings = {plain(answer.text): meaning(exercise, answer) for answer in [*marking.right, *marking.wrong]}
        marks = {meanings[words(option)]: mark for option, mark, _ in question.options}
        assert len(marks) == len(question.options) == 5
        assert marks == dict.fromkeys(marks, 0) | dict.fromkeys(valid, 1)
    else:
        for value in valid:
            assert [question.mark(f"{value:.{decimals}f}")[0] for decimals in (2, 3, 4, 9)] == [1, 1, 1, 1]
        near = [value + off for value in valid for off in (-0.006, 0.006)]
        for value in [*near, *(answer.key for answer in marking.wrong)]:
            assert question.mark(f"{value:.9f}")[0] == 0


def test_exactly_the_valid_answers_earn_full_marks(imported):
    for exercise, question in imported:
        check_marks(exercise, question)
    assert {bool(question.options) for exercise, question in imported if exercise.marking.right[1:]} == {True, False}


def test_each_question_is_a_group_of_its_versions(system):
    write, read = system
    versions = in_versions(1, generated(1, 5), 3)
    groups = list(read(write("T", versions)).values())
    assert [len({question.text for question in group}) for group in groups] == [3] * 5
    for exercises, group in zip(zip(*versions, strict=True), groups, strict=True):
        for exercise, question in zip(exercises, group, strict=True):
            check_marks(exercise, question)


def test_each_answer_gets_its_own_feedback(imported):
    for exercise, question in imported:
        given = {words(option): feedback for option, _, feedback in question.options}
        for answer in [*exercise.marking.right, *exercise.marking.wrong]:
            if question.ranges:
                assert plain(exercise.marking.feedback(answer)) in words(question.mark(f"{answer.key:.2f}")[1])
            elif plain(answer.text) in given:
                assert words(given[plain(answer.text)]) == plain(exercise.marking.feedback(answer))


def test_the_solution_names_every_valid_answer_and_no_letter(imported):
    for exercise, question in imported:
        key = "".join(fromstring(question.solution).find("p/strong").itertext())
        assert set(key.removeprefix("Answer: ")[:-1].split(" or ")) == {plain(a.text) for a in exercise.marking.right}
        assert "The wrong options" not in question.solution


def test_pictures_are_files_that_come_with_the_quiz(imported):
    assert {e.question.given for e, question in imported if "<img" in question.text} == {"dendrogram"}
    for _, question in imported:
        assert "<svg" not in question.text + question.solution
        for picture in fromstring(f"<div>{question.text}{question.solution}</div>").iter("img"):
            assert fromstring(question.files[picture.get("src")]).tag == "{http://www.w3.org/2000/svg}svg"
            assert picture.get("alt").startswith("Dendrogram")


def test_the_right_option_has_no_usual_place(imported):
    places = Counter(i for _, question in imported for i, (_, mark, _) in enumerate(question.options) if mark)
    assert len(places) >= 5
    assert max(places.values()) < 0.4 * places.total()


def test_a_quiz_offers_every_valid_partition_among_five(system):
    question = round_trip(system, exercise_on([[1], [5, 1], [6, 7, 1]], "partition", clusters=3))
    assert {words(option) for option, mark, _ in question.options if mark} == {"AB | C | D", "A | BC | D", "A | B | CD"}
    assert len(question.options) == 5


@pytest.mark.parametrize(
    ("last_row", "right", "wrong"),
    [
        ([7, 8, 8], ["7.67", "7.667", "7.66666666667"], ["8", "7.7", "7.66", "7.68", "7.671"]),
        ([10, 10, 10], ["10", "10.00"], ["10.004", "9.999", "1"]),
        ([7, 7, 7.375], ["7.125", "7.13", "7.12"], ["7.1", "7.11", "7.14"]),
    ],
)
def test_a_number_is_exact_or_rounded_to_two_decimals_or_more(system, last_row, right, wrong):
    question = round_trip(system, exercise_on([[1], [2, 3], last_row], "height", step=3))
    assert [typed for typed in right + wrong if question.mark(typed)[0]] == right


def test_a_second_quiz_with_the_same_title_stays_apart(system, stored):
    write, read = system
    assert not read(write("T", [stored[:1]])).keys() & read(write("T", [stored[1:2]])).keys()


def test_the_title_stays_text(stored):
    title = "/3/4 <b>&\x00/"
    [(top, category, _)] = from_moodle(to_moodle(title, [stored[:1]]))
    assert (top, category.rpartition(" (")[0]) == ("top", r"/3/4 &lt;b&gt;&amp;\x00/")
    [(quiz, _)] = from_canvas(to_qti(title, [stored[:1]]))
    assert quiz == r"/3/4 <b>&\x00/"


@pytest.mark.parametrize("label", [*MARKUP, "<b>&amp;", '"]]>', "Москва"])
def test_labels_stay_text(label):
    quoted = label.replace('"', '""')
    problem = Problem(read_text(f',"{quoted}",P,Q\n"{quoted}",0,1,2\nP,1,0,3\nQ,2,3,0'), "single")
    writer = QuizWriter("figures")
    html = writer.blocks([say(label), first_matrix(problem), Figure("tree", lay_out(problem.history()))])
    assert words(html).count(label) == 3
    assert not [markup for markup in [*MARKUP, "<b>"] if markup in html]
    [svg] = writer.files.values()
    assert label in fromstring(svg).itertext()


def test_a_table_explains_its_marks_without_our_styles(imported):
    captions = {"".join(c.itertext()) for _, q in imported for c in fromstring(q.solution).iter("figcaption")}
    assert "Dissimilarities (the minimum is in bold)" in captions
    assert not [caption for caption in captions if re.search("(minimum|new)$", caption)]


def test_the_package_holds_no_date(stored):
    assert {entry.date_time for entry in ZipFile(BytesIO(to_qti("T", [stored[:1]]))).infolist()} == {
        (1980, 1, 1, 0, 0, 0)
    }


@pytest.mark.parametrize(("name", "read"), [("quiz.xml", from_moodle), ("quiz.zip", from_canvas)])
def test_the_command_writes_one_file_on_your_own_data(tmp_path, monkeypatch, name, read):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text(",$$x$$,<b>,Q\n$$x$$,0,1,1\n<b>,1,0,4\nQ,1,4,0", encoding="utf-8")
    assert main(["exercises", "data.csv", "--linkage", "average", "--count", "2", "--output", name]) == 0
    assert {path.name for path in tmp_path.iterdir()} == {"data.csv", name}
    [[first], [_]] = read(Path(name).read_bytes()).values()
    assert "A is $$x$$, B is <b>, and C is Q." in words(first.text)


@pytest.mark.slow
@pytest.mark.parametrize("format", SYSTEMS)
def test_a_seed_gives_the_same_bytes_in_every_run(tmp_path, format):
    for hash_seed in "12":
        options = f"average-divergence --versions 2 --seed 1 --format {format}".split()
        assert command("exercises", *options, "--output", tmp_path, env={"PYTHONHASHSEED": hash_seed}).returncode == 0
    first, second = (path.read_bytes() for path in tmp_path.iterdir())
    assert first == second
