import json
import re

import pytest

from tests.typesetting import compiled_text
from tutorial_engine import Problem, example_ids, from_points, load_example
from tutorial_engine.commands.main import main
from tutorial_engine.present.explain.branches import MAX_HISTORIES, few_histories
from tutorial_engine.present.formats.beamer import to_beamer


@pytest.fixture
def steps(capsys):
    def printed(*arguments, status=0):
        assert main(["steps", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    return printed


def slides_of(source, folder):
    return [" ".join(slide.split()) for slide in compiled_text(source, folder).split("\f")[:-1]]


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html"])
def test_all_goes_past_the_branches_that_a_page_shows(steps, format):
    assert len(re.findall(r"History \d+", steps("all-equal", "--all", "--format", format))) == 18


def test_all_as_json(steps):
    branches = json.loads(steps("average-divergence", "--all", "--format", "json"))["branches"]
    assert [(branch["title"], branch["steps"][-1]["height"]["exact"]) for branch in branches] == [
        ("AB first", "27/20"),
        ("AC first", "43/30"),
    ]


def test_all_without_a_tie_is_the_one_solution(steps):
    assert steps("six-objects", "--all") == steps("six-objects")


def test_slides_on_an_example_carry_its_title_and_credit(steps):
    slides = steps("six-objects", "--format", "beamer")
    assert "is by The Tied Distances project. Text and figures: CC BY 4.0." in slides


def test_an_examples_slides_run_from_the_bare_data_to_the_verdict(steps, tmp_path):
    source = steps("average-divergence", "--all", "--format", "beamer")
    _, data, *_, trees, verdict = slides_of(source, tmp_path)
    assert data.startswith("The data") and "1.8" in data and "minimum" not in data
    assert trees.count("k=2") + trees.count("k = 2") == 3
    assert all(words in verdict for words in ("Not unique", "AB | CD", "ACD | B"))


@pytest.fixture
def own_data(tmp_path):
    (tmp_path / "line.csv").write_text("name,x\nP,0\nQ,2\nR,4\nS,9\n")
    return tmp_path / "line.csv", "--linkage", "complete"


@pytest.mark.parametrize("cut", [("--clusters", 3), ("--height", 3)])
def test_slides_on_ones_own_data_end_on_the_verdict(steps, own_data, cut, tmp_path):
    *_, trees, verdict = slides_of(steps(*own_data, "--all", "--format", "beamer", *cut), tmp_path)
    assert all(words in trees for words in ("The cut at", "PQ first", "QR first"))
    assert all(words in verdict for words in ("Not unique", "PQ | R | S", "P | QR | S"))


def test_a_slide_holds_back_each_answer_until_a_click(steps, own_data, tmp_path):
    _, _, asked, merged, updated, *_ = slides_of(steps(*own_data, "--format", "beamer"), tmp_path)
    answers = ["minimum is 2", "PQ first", "PQ to R"]
    assert [[answer in slide for answer in answers] for slide in (asked, merged, updated)] == [
        [False, False, False],
        [True, True, False],
        [True, True, True],
    ]
    assert merged.split().count("2") == asked.split().count("2") + 2  # One is the height on the tree.


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "html"])
def test_a_cut_adds_the_historys_own_partition_and_the_verdict(steps, own_data, format):
    assert "Not unique" not in steps(*own_data, "--format", format)
    solution = steps(*own_data, "--merge", "Q", "R", "--clusters", 3, "--format", format)
    assert re.search(r"The cut at k = 3 gives [^Q]*P[^Q]+QR.*Verdict.*Not unique", solution, re.DOTALL)


@pytest.mark.parametrize(("option", "key"), [([], "steps"), (["--all"], "branches")])
def test_a_cut_in_json(steps, own_data, option, key):
    answer = json.loads(steps(*own_data, *option, "--height", 4, "--format", "json"))
    assert key in answer and (answer["verdict"], answer["partitions"]) == ("unique", [[["P", "Q", "R"], ["S"]]])


def test_a_cut_of_large_data_follows_their_summary(steps):
    assert re.search("has 20 merges.*Verdict.*Unique", steps("eurodist", "--clusters", 2), re.DOTALL)


@pytest.mark.parametrize("format", ["text", "beamer"])
def test_a_cut_that_cannot_be_made_is_refused(steps, format):
    assert "Step" not in steps("six-objects", "--clusters", 7, "--format", format, status=2)


def test_what_is_too_large_is_refused(steps, tmp_path):
    (tmp_path / "line.csv").write_text("name,x\n" + "".join(f"P{x},{x}\n" for x in range(12)))
    assert "more than 40 histories" in steps(tmp_path / "line.csv", "--linkage", "single", "--all", status=2)
    assert "at most 12 objects" in steps("eurodist", "--all", status=2)
    assert "at most 12 objects" in steps("eurodist", "--format", "beamer", status=2)


@pytest.mark.parametrize(
    ("options", "titles"),
    [
        (
            ["--all"],
            [
                "1 of 3",
                "2 of 3 (ABC at step 2)",
                "3 of 3 (ABC at step 2)",
                "2 of 3 (CD at step 2)",
                "3 of 3 (CD at step 2)",
            ],
        ),
        (["--merge", "A", "B", "--merge", "C", "D"], ["1 of 3", "2 of 3 (CD at step 2)", "3 of 3 (CD at step 2)"]),
    ],
)
def test_a_frame_for_each_step_and_branch(steps, options, titles):
    assert re.findall(r"{frame}.*?{Step (.*?)}", steps("hidden-tie", "--format", "beamer", *options)) == titles


@pytest.mark.slow
def test_no_frame_overflows(tmp_path):
    problems = [load_example(id).problem for id in example_ids()]
    places = [[i * i % 17, i * 7 % 11 + 0.25] for i in range(12)]
    problems += [
        Problem(from_points(places, [f"A long label, with 100% of object {i}" for i in range(12)]), "ward"),
        Problem(from_points(places[:4], ["W" * 14, "Владивосток", "北京", "#_{"]), "centroid"),
    ]
    decks = [
        to_beamer(found, cut=problem.cut(clusters=2))
        for problem in problems
        if (found := few_histories(problem, MAX_HISTORIES))
    ]
    *examples, largest, longest = [re.findall(r"\\begin{frame}.*?\\end{frame}", deck, re.DOTALL) for deck in decks]
    # A frame costs TeX a tenth of a second, so each example sends only its fullest. One run sets them all.
    frames = [*(max(deck, key=len) for deck in examples), *largest, *longest]
    preamble, _, _ = decks[0].partition(r"\begin{frame}")
    preamble = preamble.replace("10pt]", "10pt, handout]")  # A click moves nothing, so one page for a frame will do.
    text = compiled_text("\n".join([preamble, *frames, r"\end{document}"]), tmp_path)
    assert len(decks) > 20 and text.count("\f") == len(frames)
    assert "A long label, with 100% of object 11" in text and "Step 11 of 11" in text
