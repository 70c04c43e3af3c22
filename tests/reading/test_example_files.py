"""Example files: their questions are spelled as keys, and those of format 1 keep their results."""

import json
import re
import tomllib

import pytest

from tutorial_engine import InputError
from tutorial_engine.catalog import CATALOG, read_example

CLASSES = "name,u,v,class\nA,1,2,0\nB,4,6,12\nC,9,9,12"
FLAGS = "name,u,v,member\nA,1,2,True\nB,4,6,False\nC,9,9,True"
DOSES = "gene,10,20,30\nA,0,1,1\nB,2,1,3\nC,7,5,8\nD,8,8,9"
SUMS = "name,u,v\nA,1,2\nB,4,6\nC,9,9\nGesamt,14,17"
NAMED_INDEX = "      x  y\nname      \nA     1  2\nB     4  6\nC     9  9"


@pytest.fixture
def opened(tmp_path):
    def open_with(data, *lines):
        path = tmp_path / "mine.toml"
        path.write_text("\n".join(['title = "t"', 'linkage = "single"', f"data = {json.dumps(data)}", *lines]))
        return read_example(path).problem.data

    return open_with


@pytest.mark.parametrize(
    ("data", "objects", "distance", "key"),
    [
        (CLASSES, 3, "13", 'columns = "u,v,class"'),
        ("name,lipid,v\nA,7,2\nB,4,6\nC,19,2", 3, "5", 'columns = "lipid,v"'),
        (FLAGS, 3, "5", 'columns = "u,v"'),
        ("name,u,v,spread\nA,1,2,1 ± 2\nB,4,6,3 ± 1\nC,9,9,2 ± 2", 3, "5", 'columns = "u,v"'),
        ("name,u,v\nA,1,2\nB,4,6\nC,9,9\nSD,4.0,3.5", 4, "5", 'keep = "5"'),
        ("0,1\n3,5\n5,5\n9,7", 4, "5", "header = false"),
        ("a,b,similarity\nA,B,0.5\nA,C,0.25\nB,C,0.75", 3, "1/2", "similarity = false"),
        ("name;x\nA;1,200\nB;950", 2, "4744/5", 'decimal = "comma"'),
        ("name\tx\nA\t1.200\nB\t950", 2, "4744/5", 'decimal = "point"'),
        ("1\n2 7\n3 6 7\n4 8 9 9\n5 8 8 7 6", 6, "1", 'labels = "none"'),
        (NAMED_INDEX, 3, "5", 'skip = "1,2"'),
        ("      A  B  C\ntown         \nA     0  1  4\nB     1  0  2\nC     4  2  0", 3, "1", 'skip = "1,2"'),
        ("0\n1.5\n0.25\n2.75\n3.5", 5, "3/2", "header = false"),
        (DOSES, 5, "2*sqrt(2)", "header = false"),
        (SUMS, 4, "5", 'keep = "5"'),
    ],
)
def test_a_file_from_the_first_release_keeps_its_reading(opened, data, objects, distance, key):
    """The expected values are those that release 1.0.0 gives."""
    read = opened(data, "format = 1")
    assert (len(read), str(read["A", "B"])) == (objects, distance)
    assert key in read.notes[0]


@pytest.mark.parametrize(
    ("data", "labels"),
    [
        ("code,x,y\n100,1,2\n103,4,6\n106,9,9\n109,3,1", "100 103 106 109"),
        ("student,x,y,nr\n1,1,2,7\n2,4,6,30\n3,9,9,7", "1 2 3"),
        ("name petal length\nA 1\nB 6", "A B"),
        (",10,code\n0,22,100\n4,27,103\n2,12,106\n5,32,109", "0 4 2 5"),
        ("\t0\t1\t2\tflag\n0\t1\t6\t1\tno\n1\t4\t2\t1\tyes\n2\t3\t0\t1\tyes\n3\t1\t0\t9\tno", "0 1 2 3"),
        ("    10\nA  8.0\nB 13.0\nC  0.6\nD 26.4\nE 14.9", "A B C D E"),
    ],
)
def test_the_first_release_keeps_its_labels_and_features(opened, data, labels):
    """The expected values are those that release 1.0.0 gives."""
    read = opened(data)
    assert (list(read.row_labels), read[read.row_labels[:2]]) == (labels.split(), 5)


def test_the_first_release_took_an_empty_corner_for_a_header(opened):
    read = opened(",10,20\n11,1,2\n18,4,6\n25,9,9")
    assert (read.row_labels, read["11", "18"]) == (("11", "18", "25"), 5)


@pytest.mark.parametrize(
    ("data", "labels", "distance"),
    [
        (FLAGS, "A B C", "sqrt(26)"),
        (DOSES, "gene A B C D", "sqrt(1302)"),
        (SUMS, "A B C Gesamt", "5"),
        ("name,u,v\nA,1,2\nB,4,6\nC,10,10\nMoyenne,5,6", "A B C Moyenne", "5"),
        ("0 1 4 1 0 2 4 2 0", "0 1 4 1_(2) 0_(2) 2 4_(2) 2_(2) 0_(3)", "1"),
        ("0\n1\n4\n1\n0\n2\n4\n2\n0", "A B C D E F G H I", "1"),
        ("[[0, 1, 4], [1, 0, 2], [4, 2, 0]]", "A B C", "1"),
        ("# A tibble: 3 × 2\n      x     y\n  <dbl> <dbl>\n1     1     2\n2     4     6\n3     9     9", "1 2 3", "5"),
        (",10,20\n11,1,2\n18,4,6\nZed,9,9", "11 18 Zed", "5"),
    ],
)
def test_a_file_from_the_second_release_keeps_its_reading(opened, data, labels, distance):
    """The expected values are those that release 1.1.0 gives."""
    read = opened(data, 'author = "Me"')
    assert [label.replace(" ", "_") for label in read.row_labels] == labels.split()
    assert str(read[read.row_labels[:2]]) == distance


@pytest.mark.parametrize(
    "data",
    [
        NAMED_INDEX,
        "gene,1,2,3\nA,0.5,1,1\nB,2.5,1,3\nC,7.5,5,8\nD,8.5,8,9",
        "name,u,v\nA,1,2\nB,4,6\nC,9,9\nD,2,2\nE,3,1\nGesamt,19,20",
    ],
)
def test_what_the_second_release_asked_is_not_guessed(opened, data):
    with pytest.raises(InputError):
        opened(data, 'author = "Me"')


@pytest.mark.parametrize("other_keys", [[], ['author = "Me"'], ['licence = "CC0"', 'lesson = "a.md"']])
def test_in_format_2_only_the_options_decide_the_reading(opened, other_keys):
    assert str(opened(FLAGS, "format = 2", *other_keys)["A", "B"]) == "sqrt(26)"
    assert len(opened("0 1 4 1 0 2 4 2 0", "format = 2", *other_keys)) == 3
    for data in (CLASSES, DOSES, SUMS):
        with pytest.raises(InputError, match=r"mine\.toml"):
            opened(data, "format = 2", *other_keys)


def test_a_later_format_is_refused(opened):
    with pytest.raises(InputError, match="Upgrade"):
        opened(FLAGS, "format = 3")


def test_the_catalog_is_in_the_newest_format():
    assert {tomllib.loads(path.read_text(encoding="utf-8")).get("format") for path in CATALOG.glob("*.toml")} == {2}


@pytest.mark.parametrize(
    "data",
    [
        "Store,Sales,Staff\n101,10,2\n205,12,2\n317,14,2\n120,30,5",
        "Ref,Name,Age\n1001,Ann,30\n1002,Bob,31\n1003,Cy,50",
        "0,1\n0.5,1.5\n2.5,1.5\n3.5,0.5",
        "2019,2020\n4,5\n5,5\n9,7",
        "0\t1,234\n1,234\t0",
        "x,y\n5cm,1\n7cm,2\n9cm,4",
    ],
)
def test_what_the_first_release_refused_is_not_guessed(opened, data):
    with pytest.raises(InputError):
        opened(data)


@pytest.mark.parametrize("data", [CLASSES, "0,1\n3,5\n5,5\n9,7", "name,u,v\nA,1,2\nB,4,6\nC,9,9\nSD,4.0,3.5"])
def test_a_newer_file_is_asked_in_lines_that_it_can_hold(opened, data):
    with pytest.raises(InputError, match=r"mine\.toml") as caught:
        opened(data, 'author = "Me"')
    lines = re.findall(r'\w+ = (?:"[^"]*"|true|false)', str(caught.value))
    first, second = (opened(data, 'author = "Me"', line) for line in lines)
    assert (len(first), first["A", "B"]) != (len(second), second["A", "B"])


def test_a_file_with_a_newer_metric_is_not_migrated(opened):
    assert str(opened("name,u,v,w\nA,1,yes,no\nB,1,no,no", 'metric = "jaccard"')["A", "B"]) == "1/2"
