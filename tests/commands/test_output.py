"""Getting the answer out: CSV, the methods sentence, files, and the budget."""

import csv
import json
from threading import Event

import pytest

from tutorial_engine.commands import sources, waiting
from tutorial_engine.present.explain.advice import COMMAND
from tutorial_engine.search import clock
from tutorial_engine.version import __version__

SHUFFLED = ",D,B,A,C\nD,0,1.8,1.1,1.1\nB,1.8,0,1.0,1.5\nA,1.1,1.0,0,1.0\nC,1.1,1.5,1.0,0\n"
CUT = "cut data.csv --linkage average --clusters 2"


def rows(text):
    return list(csv.reader(text.splitlines()))


def flat(text):
    return " ".join(text.split())


def test_csv_follows_the_rows_of_the_input(run):
    status, out, err = run(f"{CUT} --format csv", SHUFFLED)
    assert rows(out) == [
        ["label", "partition_1", "partition_2", "moves"],
        ["D", "1", "1", "no"],
        ["B", "2", "2", "no"],
        ["A", "2", "1", "yes"],
        ["C", "1", "1", "no"],
    ]
    assert status == 0
    assert "4 objects, square matrix" in err
    assert "can give 2 partitions" in err


def test_csv_shows_an_unfinished_list_in_the_file_and_beside_it(run):
    _, out, err = run(f"{CUT} --format csv --first-proof", SHUFFLED)
    assert [row[-1] for row in rows(out)[1:]] == ["not so far", "not so far", "yes so far", "not so far"]
    assert "there may be more" in err


def test_csv_keeps_notes(run):
    assert "treats these values as Euclidean" in run(f"{CUT} --linkage ward --format csv", SHUFFLED)[2]


def test_csv_labels_are_never_formulas(run):
    data = 'name,x\n=1+1,0\n@a,1\n-2+3,3\n+b,7\n-2.5,15\n"a;=b, ""c""",31\n007,63\n'
    _, out, err = run(f"{CUT} --labels name --format csv", data)
    assert [row[0] for row in rows(out)[1:]] == ["'=1+1", "'@a", "'-2+3", "'+b", "-2.5", 'a;=b, "c"', "007"]
    assert '\n"007",' in out
    assert "apostrophe" in err


@pytest.mark.parametrize(
    ("options", "part"),
    [
        ("--clusters 1", "Every way of breaking ties gave the same partition."),
        ("--clusters 2", "Ties allowed 2 partitions, which differed in the assignment of 1 object."),
        ("--clusters 2 --first-proof", "at least 2 partitions, which differed in the assignment of at least 1 object."),
        ("--height 2", "cut the tree at height 2, including merges at that height."),
    ],
)
def test_the_methods_sentence(run, options, part):
    sentence = json.loads(run(f"cut average-divergence {options} --format json")[1])["methods"]
    assert sentence.startswith("We performed agglomerative hierarchical clustering of 4 objects with average linkage")
    assert part in sentence
    assert f"tutorial-engine {__version__}" in sentence
    assert sentence in flat(run(f"cut average-divergence {options}")[1])


@pytest.mark.parametrize("command", ["steps", "histories", "cut --clusters 2", "audit", "plot --output t.svg --force"])
def test_every_result_says_that_it_is_unsquared(run, command):
    line = f"{command} average-divergence --linkage ward --unsquared"
    text = run(line)[1]
    assert "Unsquared Ward linkage" in text
    assert "Euclidean" not in text
    assert json.loads(run(f"{line} --format json")[1])["unsquared"] is True


def test_unsquared_steps_take_no_roots(run):
    text = run("steps inversion --unsquared")[1]
    assert "AB to C: (1 × 10.296 + 1 × 10.296)/2 - 1 × 1 × 10/2² ≈ 7.80" in text


def test_the_rule_for_ties_is_stated_only_where_a_tolerance_is_in_play(run):
    assert run("steps six-objects")[1].split("\n\n")[0].endswith("Single linkage.")
    assert "Values tie within a tolerance of 0.1." in flat(run("steps six-objects --tolerance 0.1")[1])


def test_plot_replaces_a_file_only_when_forced(run, tmp_path):
    (path := tmp_path / "t.svg").write_text("mine")
    status, _, err = run("plot six-objects --output t.svg")
    assert (status, path.read_text()) == (2, "mine")
    assert "--force" in err
    assert run("plot six-objects --output t.svg --force")[0] == 0
    assert path.read_text().startswith("<?xml")


def test_reading_draws_on_the_budget(run, monkeypatch):
    """The clock stands still, except that reading takes all of the budget."""
    now, read = [0], sources.read

    def slow_reading(*arguments):
        now[0] += 31
        return read(*arguments)

    monkeypatch.setattr(sources, "read", slow_reading)
    for module in (waiting, clock):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    status, out, _ = run(CUT, SHUFFLED)
    assert status == 3
    assert COMMAND.more_time in out


@pytest.mark.parametrize("endless", ["commands.sources.read", "present.formats.json_data.steps_json"])
def test_work_that_watches_no_clock_ends_with_the_budget(run, monkeypatch, endless):
    test_is_over = Event()
    monkeypatch.setattr(f"tutorial_engine.{endless}", lambda *arguments: test_is_over.wait())
    monkeypatch.setattr(clock, "monotonic", lambda: 0)
    status, out, err = run("steps data.csv --linkage single --budget 1 --format json", "0 1\n1 0" + "\n" * 20_000)
    test_is_over.set()
    assert (status, out) == (3, "")
    assert COMMAND.more_time in err


def test_a_fault_in_a_long_file_is_reported_as_in_a_short_one(run):
    assert run(CUT, "x,y\n1,2\n3,?" + "\n" * 20_000) == run(CUT, "x,y\n1,2\n3,?")
