"""One matrix, written in every way that people write it."""

from itertools import combinations

import pytest

from tests.reading.refusals import refused
from tutorial_engine import read_text
from tutorial_engine.core.errors import InputError

VALUES = ["3/2", "4", "5", "6", "7", "2"]
SQUARE = ",A,B,C,D\nA,0,1.5,4,5\nB,1.5,0,6,7\nC,4,6,0,2\nD,5,7,2,0\n"
BARE = "0,1.5,4,5\n1.5,0,6,7\n4,6,0,2\n5,7,2,0\n"

SQUARES = {
    "blank corner": SQUARE,
    "named corner": "city" + SQUARE,
    "no corner": SQUARE[1:],
    "no labels": BARE,
    "only a header": "A,B,C,D\n" + BARE,
    "only row labels": SQUARE.partition("\n")[2],
    "tabs": SQUARE.replace(",", "\t"),
    "spaces": SQUARE.replace(",", " "),
    "decimal commas": SQUARE.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": SQUARE.replace(",", " ").replace(".", ","),
    "quoted decimal commas": SQUARE.replace("1.5", '"1,5"'),
    "fractions": SQUARE.replace("1.5", "3/2"),
    "exponents": SQUARE.replace("1.5", "1.500000000000000000e+00"),
    "byte-order mark": "\ufeff" + SQUARE,
    "Windows": SQUARE.replace("\n", "\r\n"),
    "old Mac": SQUARE.replace("\n", "\r"),
    "stray spaces": SQUARE.replace(",", " , "),
    "empty rows": "\n,,,\n" + SQUARE.replace("\nC", "\n\n,,,,\nC"),
    "margin": "".join(f",{line},,\n" for line in SQUARE.splitlines()),
    "title": "Table 1: distances,,,,\n\n" + SQUARE,
    "title with a comma": "Distances, in km\n" + SQUARE,
    "title over spaces": "Exercise 3\nDistances between 4 towns\n" + SQUARE.replace(",", " "),
    "title over no header": "Distances\n" + BARE,
    "comments": "# Source: a survey, 2020\n# units: km\n" + SQUARE,
    "declared separator": "sep=;\n" + SQUARE.replace(",", ";"),
    "dashes": SQUARE.replace(",0", ",-"),
    "long dashes": SQUARE.replace(",0", ",—").replace(",", " "),
    "blank diagonal": SQUARE.replace(",0", ","),
    "blank diagonal, no labels": BARE.replace("0", ""),
    "dashes, no labels": BARE.replace("0", "-"),
    "lower-case header": SQUARE.replace("A,B,C,D", "a,b,c,d"),
    "columns in another order": ",D,A,B,C\nA,5,0,1.5,4\nB,7,1.5,0,6\nC,2,4,6,0\nD,0,5,7,2",
    "labels last": "A,B,C,D,\n0,1.5,4,5,A\n1.5,0,6,7,B\n4,6,0,2,C\n5,7,2,0,D",
    "remarks": ",A,B,C,D,remark\nA,0,1.5,4,5,new\nB,1.5,0,6,7,\nC,4,6,0,2,old\nD,5,7,2,0,old",
    "R's write.csv": SQUARE.replace(",A,B,C,D", '"","V1","V2","V3","V4"'),
    "R's matrix": "     [,1] [,2] [,3] [,4]\n[1,]  0.0  1.5    4    5\n[2,]  1.5  0.0    6    7\n"
    "[3,]  4.0  6.0    0    2\n[4,]  5.0  7.0    2    0",
    "R's dist with both triangles": "    A   B   C   D\nA     1.5 4.0 5.0\nB 1.5     6.0 7.0\n"
    "C 4.0 6.0     2.0\nD 5.0 7.0 2.0    ",
    "spaces hide the diagonal": "A B C D\nA 1.5 4 5\nB 1.5 6 7\nC 4 6 2\nD 5 7 2",
    "Markdown": "| | A | B | C | D |\n|---|--:|--:|--:|--:|\n| **A** | 0 | 1.5 | 4 | 5 |\n"
    "| **B** | 1.5 | 0 | 6 | 7 |\n| **C** | 4 | 6 | 0 | 2 |\n| **D** | 5 | 7 | 2 | 0 |",
    "fenced": f"```csv\n{SQUARE}```",
    "NumPy's print": "[[0.  1.5 4.  5. ]\n [1.5 0.  6.  7. ]\n [4.  6.  0.  2. ]\n [5.  7.  2.  0. ]]",
    "PHYLIP": "4\nA 0 1.5 4 5\nB 1.5 0 6 7\nC 4 6 0 2\nD 5 7 2 0",
}

TRIANGLES = {
    "lower triangle with diagonal": [
        "0\n1.5,0\n4,6,0\n5,7,2,0",
        "A 0\nB 1.5 0\nC 4 6 0\nD 5 7 2 0",
        "Distances\nA 0\nB 1.5 0\nC 4 6 0\nD 5 7 2 0",
        "A B C D\nA 0\nB 1.5 0\nC 4 6 0\nD 5 7 2 0",
        ",A,B,C,D\nA,0,,,\nB,1.5,0,,\nC,4,6,0,\nD,5,7,2,0",
        "A,B,C,D\n0\n1.5,0\n4,6,0\n5,7,2,0",
        ",A,B,C,D\nA,0,NA,NA,NA\nB,1.5,0,NA,NA\nC,4,6,0,NA\nD,5,7,2,0",
    ],
    "lower triangle without diagonal": [
        "1.5\n4 6\n5 7 2",
        "-\n1.5 -\n4 6 -\n5 7 2 -",
        "A\nB,1.5\nC,4,6\nD,5,7,2",
        ",A,B,C,D\nA\nB,1.5\nC,4,6\nD,5,7,2",
        ",A,B,C\nA\nB,1.5\nC,4,6\nD,5,7,2",
        ",A,B,C,D\nB,1.5\nC,4,6\nD,5,7,2",
        "town,A,B,C\nB,1.5\nC,4,6\nD,5,7,2",
        "town,A,B,C,D\nA,-\nB,1.5,-\nC,4,6,-\nD,5,7,2,-",
        "|A|B|C|D|\n|---|---|---|---|\n|-|-|-|-|\n|1.5|-|-|-|\n|4|6|-|-|\n|5|7|2|-|",
        "Distances\nA -\nB 1.5 -\nC 4 6 -\nD 5 7 2 -",
        "A B C D\nA -\nB 1.5 -\nC 4 6 -\nD 5 7 2 -",
        "> dist(x)\n    A   B   C\nB 1.5        \nC 4.0 6.0    \nD 5.0 7.0 2.0\n> ",
        "A   B   C\nB 1.5        \nC 4.0 6.0    \nD 5.0 7.0 2.0",
        "##     A   B   C\n## B 1.5        \n## C 4.0 6.0    \n## D 5.0 7.0 2.0",
        "    A   B\nB 1.5    \nC 4.0 6.0\nD 5.0 7.0\n    C\nB    \nC    \nD 2.0",
        "A   B\nB 1.5    \nC 4.0 6.0\nD 5.0 7.0\n    C\nB    \nC    \nD 2.0",
    ],
    "upper triangle with diagonal": [
        "0 1.5 4 5\n0 6 7\n0 2\n0",
        "0,1.5,4,5\n,0,6,7\n,,0,2\n,,,0",
        ",A,B,C,D\nA,0,1.5,4,5\nB,,0,6,7\nC,,,0,2\nD,,,,0",
        "   A  B    C  D\nA  0  1.5  4  5\nB     0    6  7\nC          0  2\nD             0",
    ],
    "upper triangle without diagonal": [
        "1.5 4 5\n6 7\n2",
        ",1.5,4,5\n,,6,7\n,,,2",
        ",B,C,D\nA,1.5,4,5\nB,,6,7\nC,,,2",
        "B C D\nA 1.5 4 5\nB 6 7\nC 2",
        ",A,B,C,D\nA,,1.5,4,5\nB,,,6,7\nC,,,,2\nD",
        ",A,B,C,D\nA,-,1.5,4,5\nB,,-,6,7\nC,,,-,2\nD,,,,-",
        ",A,B,C,D\nA,,1.5,4,5\nB,,,6,7\nC,,,,2",
        "A,1.5,4,5\nB,6,7\nC,2\nD",
    ],
}


def values(data):
    return [str(data[pair]) for pair in combinations(data.labels, 2)]


@pytest.mark.parametrize("text", SQUARES.values(), ids=SQUARES)
@pytest.mark.parametrize("input", [None, "matrix"])
def test_squares(text, input):
    data = read_text(text, input=input, metric="euclidean")
    assert (data.labels, values(data), data.read_as) == (tuple("ABCD"), VALUES, "square matrix")
    assert not data.tolerance


@pytest.mark.parametrize(("shape", "text"), [(shape, text) for shape in TRIANGLES for text in TRIANGLES[shape]])
def test_triangles(shape, text):
    data = read_text(text)
    assert (data.labels, values(data), data.read_as) == (tuple("ABCD"), VALUES, shape)


@pytest.mark.parametrize(
    "text",
    [
        SQUARE.translate(str.maketrans("ABCD", "1234")),
        "id" + SQUARE.translate(str.maketrans("ABCD", "1234")),
        SQUARE.translate(str.maketrans("ABCD,", "1234 ")),
        "1,2,3,4\n" + BARE,
        "1 0 1.5 4 5\n2 1.5 0 6 7\n3 4 6 0 2\n4 5 7 2 0",
        "1 0\n2 1.5 0\n3 4 6 0\n4 5 7 2 0",
        "1 -\n2 1.5 -\n3 4 6 -\n4 5 7 2 -",
        "1,2,3,4\n-,1.5,4,5\n,-,6,7\n,,-,2\n,,,-",
        "    1   2   3\n2 1.5        \n3 4.0 6.0    \n4 5.0 7.0 2.0",
        "1   2   3\n2 1.5\n3 4.0 6.0\n4 5.0 7.0 2.0",
        ",X1,X2,X3,X4\n1,0,1.5,4,5\n2,1.5,0,6,7\n3,4,6,0,2\n4,5,7,2,0",
    ],
)
def test_numbers_as_labels(text):
    data = read_text(text)
    assert (data.labels, values(data)) == (tuple("1234"), VALUES)


@pytest.mark.parametrize(
    ("text", "labels", "expected"),
    [
        ("0 3\n3 0", "A B", ["3"]),
        (",P,Q\nP,0,3\nQ,3,0", "P Q", ["3"]),
        ("  P\nQ 3", "P Q", ["3"]),
        ("A,B,C\n,,\n5,,\n3,2,", "A B C", ["5", "3", "2"]),
        ("11,25,33\n0,5,3\n5,0,2\n3,2,0", "11 25 33", ["5", "3", "2"]),
        ("    1\n2 0.5", "1 2", ["1/2"]),
        ("  1 2\n2 5  \n3 6 7", "1 2 3", ["5", "6", "7"]),
        (",1,2\n2,5\n3,6,7", "1 2 3", ["5", "6", "7"]),
        ("  1 2 3\n1   5 6\n2 5   7\n3 6 7  ", "1 2 3", ["5", "6", "7"]),
        ("1\n2 1", "A B C", ["1", "2", "1"]),
        ("0,1,2\n1,0,1\n2,1,0", "A B C", ["1", "2", "1"]),
        ("1\n2 1\n3 2 1", "A B C D", ["1", "2", "3", "1", "2", "1"]),
        (",A,B,C\nB,0\nC,4,4\nD,5,5,2", "A B C D", ["0", "4", "5", "4", "5", "2"]),
        (",NA,007,nan\nNA,0,1,2\n007,1,0,3\nnan,2,3,0", "007 NA nan", ["1", "3", "2"]),
        (",a,A\na,0,1\nA,1,0", "A a", ["1"]),
        (";A;B;C\nA;0;1.234,5;2.000\nB;1.234,5;0;3\nC;2.000;3;0", "A B C", ["2469/2", "2000", "3"]),
        (";A;B\nA;0;1,234\nB;1,234;0", "A B", ["617/500"]),
        ('0,"1,234.5"\n"1,234.5",0', "A B", ["2469/2"]),
    ],
)
def test_small_and_odd(text, labels, expected):
    data = read_text(text)
    assert (" ".join(data.labels), values(data)) == (labels, expected)


@pytest.mark.parametrize(
    "text",
    [
        "                Hook of Holland Lyons\n"
        "Lyons                       863      \nLe Havre                    500   650",
        "Hook of Holland Lyons Le Havre\nHook of Holland 0 863 500\nLyons 863 0 650\nLe Havre 500 650 0",
        '"Hook of Holland" "Lyons" "Le Havre"\n"Hook of Holland" 0 863 500\n"Lyons" 863 0 650\n"Le Havre" 500 650 0',
        ",Hook.of.Holland,Lyons,Le.Havre\nHook of Holland,0,863,500\nLyons,863,0,650\nLe Havre,500,650,0",
    ],
)
def test_labels_with_spaces(text):
    data = read_text(text)
    assert (data.labels, values(data)) == (("Hook of Holland", "Le Havre", "Lyons"), ["500", "863", "650"])


def test_a_blank_diagonal_that_spaces_hide_is_asked_about():
    text = "A     1.5 4 5\nB 1.5     6 7\nC 4   6     2\nD 5   7   2"
    with refused("--input matrix .* --input points"):
        read_text(text)
    assert values(read_text(text, input="matrix")) == VALUES


def test_what_was_skipped_is_noted():
    assert read_text(SQUARES["title"]).notes == ("Line 1 was skipped as a title.",)
    assert read_text(SQUARE).notes == ()


def test_a_triangle_that_may_begin_with_labels_says_so():
    text = "1\n2 5\n3 6 7"
    assert "Labels: by position." in read_text(text).statement
    assert values(read_text(text, labels=1)) == ["5", "6", "7"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SQUARE.replace("B,1.5", "B,1.6"), "row 'A', column 'B' holds 1.5, but row 'B', column 'A' holds 1.6"),
        (BARE.replace("\n4,6", "\n4,9"), r"row 'C', column 'B' holds 9\.$"),
        ("0,1,4\n7,0,2\n5,3,0", "not symmetric.*--input points"),
        ("0,1,2\n0,0,3\n0,0,0", "leave the other blank"),
        (SQUARE.replace("1.5", "-1.5"), "'A' and 'B' is -1.5, and cannot be negative"),
        (SQUARE.replace("1.5", "inf"), r"Line 2 \(row 'A'\), column 'B': 'inf' is not a finite number"),
        (SQUARE.replace("1.5", "1e999999999"), "out of range"),
        (SQUARE.replace("1.5", "NaN"), "'A' and 'B' is missing"),
        (SQUARE.replace("C,4,6", "C,4,"), "row 'C', column 'B' is missing"),
        (SQUARE.replace("C,4,6", "C,4,six"), "Line 4 .* 'six' is not a number"),
        (SQUARE.replace("A,0,1.5", "A,0,1.5km"), "Line 2 .* '1.5km' is not a number"),
        (",A,B,C\nA,0\nB,1,0\nC,,3,0", "'A' and 'C' is missing"),
        (",A,B,C\nB,\nC,1,2\nD,3,4,5", "'A' and 'B' is missing"),
        (",A,B,C\nB,#DIV/0!\nC,1,2\nD,3,4,5", "Line 2 .* '#DIV/0!' is not a number"),
        (SQUARE.replace("B", "A"), "'A' appears 2 times"),
        (SQUARE.replace("6,0", "6,3"), r"row 'C', column 'C' holds 3\.$"),
        (",A,B\nA,1,0.2\nB,0.2,1", "similarities"),
        ("1\n0.2 1\n0.4 0.5 1", "similarities"),
        ("1 0.2 0.4\n0.2 1 0.5\n0.4 0.5 1", "similarities"),
        (SQUARE.rpartition("D,5")[0], "differ in 'D'"),
        (SQUARE + "Total,10.5,14.5,12,14", "differ in 'Total'. Use --skip 6"),
        (BARE.rpartition("5,7")[0], "--input matrix .* --input points"),
        (SQUARE.replace("2,0\n", "2,0,9\n"), "row 'D' has 5"),
        (",1,2\n1,,5\n2,5,", "--header .* --no-header"),
        ("0\t1,234\n1,234\t0", "--decimal point for 1234, or --decimal comma for 1.234"),
        ("0;3.313;817\n3.313;0;900\n817;900;0", "'3.313' can be read in two ways"),
        ("1, 4, 5, 5, 4, 1", "--input matrix"),
        ("1\n4\n5\n5\n4\n1", "--input matrix.*--input points"),
        (',A,B\n"A,0,1\nB,1,0', "Line 2 has a quote that is never closed"),
        (" \n", "empty"),
        ("a\0b", "not text"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with refused(message):
        read_text(text)


@pytest.mark.parametrize("option", [{"metric": "manhattan"}, {"standardize": True}, {"columns": ["A", "B"]}])
def test_options_for_points_are_never_ignored(option):
    with refused(r"applies to points.*--input points"):
        read_text(SQUARE, **option)
    assert read_text(SQUARE, input="points", **option).metric


def test_options_settle_doubt():
    assert values(read_text("1, 4, 5, 5, 4, 1", input="matrix")) == ["1", "4", "5", "5", "4", "1"]
    assert values(read_text("1\n4\n6", input="points")) == ["3", "5", "2"]
    assert values(read_text(",1,2\n1,,5\n2,5,", header=False)) == ["1", "2", "5"]
    assert read_text("\t1,234\n1,234\t".replace("234", "2340")).labels == ("A", "B")


def test_control_characters_reach_neither_labels_nor_messages():
    assert read_text(",A\x1b[2J,B\nA\x1b[2J,0,1\nB,1,0").labels == ("A\ufffd[2J", "B")
    with pytest.raises(InputError) as refusal:
        read_text(",A\x1b[2J,B\nA\x1b[2J,0,\x07\nB,1,0")
    assert str(refusal.value).isprintable()
