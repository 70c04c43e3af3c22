"""The Python that the playground runs, and its part of the build."""

import json
from dataclasses import astuple
from hashlib import sha256
from io import BytesIO
from itertools import combinations
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from openpyxl import Workbook

from publishing.libraries import numpy_wheel
from publishing.playground.answer import Reply
from publishing.playground.session import Session
from publishing.playground.settings import asked_in, layout_of
from publishing.playground.table import grid
from publishing.playground_page import playground_files, settings_of
from tests.building import python
from tutorial_engine import Problem, from_condensed, load_example, read_file, read_text
from tutorial_engine.catalog import Example
from tutorial_engine.commands.main import main
from tutorial_engine.present.formats.stepper import Stepper
from tutorial_engine.reading.options import Options
from tutorial_engine.request import Request

TIED = settings_of(load_example("average-divergence"))


def updates(**settings):
    return list(map(json.loads, Session(lambda sentence: None).answer(json.dumps(TIED | settings))))


def hurried(settings):
    return Reply(*asked_in(settings, layout_of(settings)), lambda sentence: None, brief=1e-9).updates()


def gathered(key, **settings):
    return {name: value for update in updates(**settings) for name, value in update.get(key, {}).items()}


def printed(capsys, tmp_path, command, **settings):
    """What the command prints for the same settings."""
    settings = TIED | settings
    (path := tmp_path / "data.csv").write_text(settings.pop("data"), encoding="utf-8")
    switches = {("standardize", "yes"): "--standardize", ("header", "yes"): "--header", ("header", "no"): "--no-header"}
    switches |= {("similarity", "yes"): "--similarity", ("unsquared", "yes"): "--unsquared"}
    options = [switches.get((key, value), f"--{key}={value}") for key, value in settings.items() if value]
    main([command, str(path), *options, "--format", "json"])
    return capsys.readouterr()


@pytest.mark.parametrize(
    "settings",
    [
        {"clusters": "", "height": "11/10"},
        {"tolerance": "10%", "linkage": "ward"},
        {"round": "0"},
        {"data": "0 1\n1 0", "input": "points", "metric": "manhattan", "header": "no"},
        {"data": "x,y,z,id\n1,2,9,7\n2,4,9,8\n3,6,1,9", "labels": "id", "columns": "x,y", "standardize": "yes"},
        {"budget": "0"},
        {"linkage": "ward", "unsquared": "yes"},
        {"data": "A,B,0.9\nA,C,0.9\nB,C,0.2", "similarity": "yes"},
        {"data": "name,p,q\nA,1,0\nB,1,1\nC,0,1\nD,9,9", "metric": "cosine", "skip": "5"},
    ],
)
def test_each_control_means_what_its_option_means(capsys, tmp_path, settings):
    assert gathered("files", **settings)["cut.json"] == printed(capsys, tmp_path, "cut", **settings).out


def test_the_clusters_can_be_downloaded_as_a_table():
    assert gathered("files")["cut.csv"].startswith('"label","partition_1"')


def test_every_option_of_an_example_reaches_the_reader():
    options = Options(
        input="points",
        metric="cosine",
        standardize=True,
        similarity=False,
        columns="x,3-4",
        labels="name",
        header=True,
        skip="1,7-9",
        keep="5",
        decimal="comma",
        sheet="2",
        transpose=True,
        separator=";",
        encoding="cp1251",
    )
    assert None not in astuple(options)
    settings = settings_of(Example("all", "All", "ward", "", options=options, unsquared=True))
    assert Request.typed(settings) == Request(**vars(options), linkage="ward", unsquared=True, clusters=2)


@pytest.mark.parametrize("command", ["steps", "histories"])
def test_the_other_json_files_are_the_commands_too(capsys, tmp_path, command):
    assert gathered("files")[f"{command}.json"] == printed(capsys, tmp_path, command, clusters="").out


@pytest.mark.parametrize(
    ("settings", "control"),
    [
        ({"data": ""}, "data"),
        ({"data": "A,B,1\nA,C,x"}, "data"),
        ({"metric": "manhattan"}, "data"),
        ({"clusters": "9"}, "clusters"),
        ({"clusters": "", "height": "-1"}, "height"),
        ({"tolerance": "some"}, "tolerance"),
        ({"round": "99"}, "round"),
        ({"budget": "-1"}, "budget"),
        ({"data": load_example("six-objects").data, "linkage": "ward", "metric": "manhattan"}, "linkage"),
    ],
)
def test_bad_input_gets_the_message_of_the_command(capsys, tmp_path, settings, control):
    refusal = updates(**settings)[-1]
    assert refusal["control"] == control
    assert refusal["error"].rstrip(".") in printed(capsys, tmp_path, "cut", **settings).err


def test_a_cut_must_be_given_and_may_have_a_decimal_comma():
    assert updates(clusters="")[-1]["error"] == "Say where to cut: enter a number of clusters, or a height."
    assert "at height 1.05 " in gathered("parts", clusters="", height="1,05")["verdict"]
    assert updates(clusters="", height="1,050")[-1]["error"].endswith("Write 1050 or 1.050.")


@pytest.mark.parametrize(
    ("settings", "readings"),
    [
        ({"data": "1 2 3"}, ["condensed", "points"]),
        ({"data": "x,y,class\n1.5,2,1\n2.5,4,1\n7,1,2"}, ["(x, y)", "(x, y, class)"]),
        ({"data": "name\tx\nA\t1,200\nB\t950\nC\t3"}, ["points", "points"]),
        ({"data": "A,B,similarity\nP,Q,0.9\nP,R,0.8\nQ,R,0.1"}, ["1 − s", "list of pairs"]),
        ({"unsquared": "yes"}, ["Average linkage"]),
    ],
)
def test_a_doubt_names_no_option_and_each_button_settles_it(settings, readings):
    doubt = updates(**settings)[-1]
    assert "--" not in doubt["error"] and "=" not in doubt["error"]
    for choice, reading in zip(doubt["choices"], readings, strict=True):
        assert reading in gathered("parts", **settings | choice["settings"])["reading"]


def test_data_that_were_edited_into_a_matrix_are_asked_about_again():
    matrix = {"data": "0 1 4\n1 0 2\n4 2 0", "input": "points"}
    choices = updates(**matrix, edited="yes")[-1]["choices"]
    assert [choice["settings"] for choice in choices] == [{"input": "matrix"}, {"input": "points"}]
    for settings in (matrix, matrix | {"data": "0 1 4\n1 0 2\n4 3 0", "edited": "yes"}):
        assert "points with 3 columns" in gathered("parts", **settings)["reading"]


def roles(settings):
    return [column["role"] for column in updates(**settings)[0]["table"]["columns"]]


@pytest.mark.parametrize(
    "settings",
    [
        {"data": "name,x,y,kind\nA,1,7,p\nB,4,9,p\nC,6,2,q"},
        {"data": "2,1,2\n5,7,1\n4,9,3\n6,2,8", "header": "yes", "input": "points"},
        {"data": "from,to,km,min\nA,B,1,5\nA,C,2,4\nB,C,3,3", "input": "pairs", "columns": "from,to,km"},
        {},
    ],
)
def test_a_column_takes_each_role_that_it_offers(settings):
    columns = updates(**settings)[0]["table"]["columns"]
    for place, column in enumerate(columns):
        assert column["changes"]
        for role, change in column["changes"].items():
            assert roles(settings | change)[place] == role


def test_the_table_marks_what_was_skipped_and_says_what_it_leaves_out():
    rows = "".join(f"P{i},{i * i}.5,{i}.25\n" for i in range(30))
    table = updates(data=f"Heights of plants\nname,x,y\n{rows}", question="yes")[0]["table"]
    assert [row["role"] for row in table["rows"][:3]] == ["margin", "header", "body"]
    assert table["rows"][-1]["cells"] == ["P29", "841.5", "29.25"] and "Of 32 rows" in table["note"]


def test_a_question_gets_its_task_and_no_part_of_the_answer():
    assert {key for update in updates(question="yes") for key in update} == {"table", "parts", "grid"}
    parts = gathered("parts", question="yes")
    assert parts.pop("task") == (
        "Cluster the objects by average linkage, and check your merges below. "
        "Then decide whether the cut into 2 clusters is unique."
    )
    assert list(parts) == ["reading"]


@pytest.mark.parametrize(
    ("settings", "work", "key", "expected"),
    [
        ({}, "AC 1, ACD 1.1", "html", "Valid so far."),
        ({}, "AC 1, ACD 1.2", "html", "Step 2 is the first wrong step."),
        ({}, "AZ 1", "error", "AZ"),
        ({"clusters": "9"}, "AC 1", "error", "need a change first"),
    ],
)
def test_work_is_checked_or_refused(settings, work, key, expected):
    assert expected in json.loads(Session(print).check(json.dumps(TIED | settings), work))[key]


def test_a_solution_for_points_opens_with_their_coordinates():
    solution = gathered("parts", data=load_example("six-objects").data)["solution"]
    assert solution.index("Coordinates") < solution.index("Step 1")


def test_a_paused_list_gives_a_lower_bound_on_the_objects_that_move():
    paused, whole = [update["parts"]["cut"] for update in hurried(TIED) if "cut" in update.get("parts", {})]
    assert "Objects that move so far" in paused and "lower bound" in paused and "interrupted" not in paused
    assert "Objects that move: A." in whole


def test_a_slow_list_comes_before_the_parts_that_nobody_asked_for():
    names = [name for update in hurried(TIED) for name in update.get("parts", {})]
    assert names[: names.index("solution") + 1] == [
        "reading",
        *["verdict", "dendrograms", "movers", "cut"] * 2,
        "solution",
    ]


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [({}, "Unique as written:"), ({"tolerance": "0"}, "Unique:"), ({"example": "any"}, "Unique:")],
)
def test_numbers_are_exact_if_they_are_declared_so_or_are_an_examples(settings, verdict):
    parts = gathered("parts", data="A,B,1.41\nA,C,1.42\nB,C,2.55", **settings)
    assert verdict in parts["verdict"] and ("My numbers are exact" in parts["cut"]) == (not settings)


def test_the_files_of_pyodide_are_unchanged_and_numpy_keeps_its_licences():
    files = {address.split("/")[-1]: contents for address, contents in playground_files().items()}
    for name in ("pyodide", "pyodide.asm"):
        assert files[f"{name}.js"].name == f"{name}.mjs" and f"{name}.js" in files["NOTICE.txt"]
    [numpy] = [ZipFile(BytesIO(contents)).namelist() for name, contents in files.items() if name.startswith("numpy-")]
    licences = {name for name in ZipFile(numpy_wheel()).namelist() if "LICENSE" in name and "/licenses/" in name}
    assert licences and licences <= set(numpy) and "numpy/ma/core.py" not in numpy


def test_advice_on_a_stopped_search_names_the_controls():
    shown = json.dumps([[update.get("parts"), update.get("unfinished")] for update in updates(budget="0")])
    assert "Seconds" in shown and "--" not in shown


def test_the_verdict_comes_before_the_slower_parts():
    assert [name for update in updates() for name in update.get("parts", {})][:2] == ["reading", "verdict"]


@pytest.mark.parametrize("name", ["solution.md", "solution.tex"])
def test_a_solution_holds_every_branch_and_the_verdict(name):
    text = str(gathered("files")[name])
    assert all(phrase in text for phrase in ("History 1: AB first", "History 2: AC first", "Not unique"))


def test_only_a_cut_that_is_not_unique_gets_the_figure_of_its_movers():
    for clusters, shown in ("2", True), ("1", False):
        parts = gathered("parts", data="0 1 1\n1 0 2\n1 2 0", linkage="complete", clusters=clusters)
        assert ("te-together" in parts["movers"]) == shown


def test_few_dendrograms_are_all_drawn_however_many_histories_give_them():
    data = "name,x\n" + "\n".join(f"P{x},{x}" for x in (0, 1, 2, 10, 11, 30, 31, 70, 71))
    drawn = gathered("parts", data=data, linkage="complete")["dendrograms"].count("<svg")
    count = Problem(read_text(data), "complete").count()
    assert count.histories > 20 and drawn == count.dendrograms == 2


def test_a_slow_search_shows_its_proof_first_and_its_whole_list_last():
    whole = gathered("files")["cut.json"]
    answer = list(hurried(TIED))
    verdicts = [update["parts"]["verdict"] for update in answer if "verdict" in update]
    assert ["at least" in verdict for verdict in verdicts] == [True, False]
    assert [update["files"]["cut.json"] for update in answer if "cut.json" in update.get("files", {})] == [whole]


def as_text(shown):
    corner, *labels = shown["heads"]
    rows = [[corner, *labels], *([label, *row] for label, row in zip(labels, shown["cells"], strict=True))]
    return "\n".join(map(",".join, rows))


def shown_grid(**settings):
    [shown] = [update["grid"] for update in updates(**settings) if "grid" in update]
    return shown


@pytest.mark.parametrize(
    ("settings", "first_row"),
    [
        ({"data": "A,B,0.9\nA,C,-0.25\nB,C,0.2", "similarity": "yes"}, ["1", "0.9", "-0.25"]),
        ({"data": ",A,B,C\nA,9,7,2\nB,7,9,1\nC,2,1,9", "similarity": "yes"}, ["9", "7", "2"]),
        ({"data": "A,B,1.2345\nA,C,1.2299\nB,C,1/3", "round": "1"}, ["0", "1.2345", "1.2299"]),
        ({"data": "name,x,y\nA,0,0\nB,1,1\nC,1,2", "round": "3"}, ["0", "1.414", "2.236"]),
    ],
)
def test_the_grid_holds_a_matrix_as_it_was_written_and_gives_the_same_solution(settings, first_row):
    shown = shown_grid(**settings)
    assert shown["cells"][0] == first_row
    before, after = (gathered("parts", **settings | data)["dendrograms"] for data in ({}, {"data": as_text(shown)}))
    assert after == before


def test_the_grid_reads_back_as_the_same_matrix():
    data = from_condensed([1, "1/3", 2.5], ['say "a", b', "=B", "3"])
    back = read_text(as_text(grid(data)))
    assert back.row_labels == data.row_labels
    assert all(back[pair] == data[pair] for pair in combinations(data.labels, 2))


def test_a_grid_of_roots_says_that_it_rounds_and_keeps_the_ties_as_they_are():
    data = read_text("name,x,y\nA,0,0\nB,100,1\nC,1,100\nD,100,0")
    back = read_text(as_text(cells := grid(data)))
    assert "rounded" in cells["note"]
    assert back["A", "B"] == back["A", "C"] != back["A", "D"]


def test_a_stepper_for_twelve_equal_objects_stops_at_each_first_proof():
    stepper = Stepper(Problem(from_condensed([1] * 66), "average"), budget=600)
    data = stepper.data(1)
    assert list(data["states"]) == [""] and len(data["states"][""]["choices"]) == 66
    assert all("Not unique" in cut["verdict"] for cut in data["cuts"][1:11])
    assert "Merged K and L" in stepper.state("65")["announcement"]


def test_a_restarted_session_gives_the_same_stepper_state():
    old, new, settings = Session(lambda sentence: None), Session(lambda sentence: None), json.dumps(TIED)
    list(old.answer(settings))
    assert new.state(settings, "1.0") == old.state(settings, "1.0")


@pytest.mark.parametrize(
    ("contents", "key", "expected"),
    [
        *[("Köln;1,5".encode(encoding), "text", "Köln;1,5") for encoding in ("utf-8-sig", "utf-16", "cp1252")],
        (b"PK\x03\x04", "error", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0", "error", "old .xls workbook"),
    ],
)
def test_files_are_decoded_or_refused(contents, key, expected):
    [update] = map(json.loads, Session(lambda sentence: None).open(contents))
    assert expected in update[key]


@pytest.mark.parametrize(
    "rows",
    [
        [["Towns, by size"], [], ["name", "x", "y"], ['Köln; "a|b"', 1 / 3, 1.234], ["# 2", 2e-7, 817], ["C", 5, 2]],
        [[1.5], [2], [4], [9]],
        [[None, "A", "B"], ["B", 1], ["C", 2, 0.125]],
    ],
)
def test_a_sheet_as_text_reads_as_the_workbook_does(tmp_path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path := tmp_path / "book.xlsx")
    [update] = map(json.loads, Session(print).open(path.read_bytes()))
    text, stored = read_text(update["text"]), read_file(path)
    assert text.row_labels == stored.row_labels and text.tolerance == stored.tolerance
    assert all(text[pair] == stored[pair] for pair in combinations(stored.labels, 2))


def test_the_zip_file_is_named_by_its_contents_and_needs_only_numpy(tmp_path):
    [(address, contents)] = [item for item in playground_files().items() if "engine-" in item[0]]
    assert sha256(contents).hexdigest()[:12] in address
    (tmp_path / "engine.zip").write_bytes(contents)
    with ZipFile(tmp_path / "engine.zip") as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        archive.extractall(tmp_path)
    [decoder] = [contents for address, contents in playground_files().items() if "decoder-" in address]
    with ZipFile(BytesIO(decoder)) as archive:
        assert any(name.endswith("/LICENSE") for name in archive.namelist())
        archive.extractall(tmp_path)
    for installed in Path(np.__file__).parents[1].glob("numpy*"):
        (tmp_path / installed.name).symlink_to(installed)
    script = f"""
from publishing.playground.session import Session
session = Session(lambda sentence: None)
print(*session.open(b"K\\xf6ln"), session.check({json.dumps(TIED)!r}, "AC 1, ACD 1.2"), sep="\\n")
"""
    result = python(tmp_path, "-S", "-c", script)  # -S hides every installed package.
    assert result.stderr == ""
    opened, checked = map(json.loads, result.stdout.splitlines())
    assert opened["text"] == "Köln" and "first wrong step" in checked["html"]


@pytest.mark.parametrize(
    ("data", "answers"),
    [
        ("0 1 4 1 0 2 4 2 0", [3, 9]),
        ("gene,10,20,30\nA,0,1,1\nB,2,1,3\nC,7,5,8\nD,8,8,9", [4, 5]),
        ("name,u,v\nA,1,2\nB,4,6\nC,9,9\nGesamt,14,17", [3, 4]),
    ],
)
def test_a_link_whose_table_is_now_read_otherwise_opens_with_the_question(data, answers):
    """`answers` are the numbers of objects. The second is what release 1.1.0 gave."""
    shown, refusal = updates(data=data)
    chosen = [TIED | {"data": data} | choice["settings"] for choice in refusal["choices"]]
    assert shown["table"]
    assert [len(asked_in(settings, layout_of(settings))[1]) for settings in chosen] == answers
