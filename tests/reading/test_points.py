from fractions import Fraction

import pytest

from tests.reading.refusals import refused
from tutorial_engine import read_text

ROWS = "A,0.5,1\nB,3.5,5\nC,-2,1\nD,7,9\n"
POINTS = "name,x,y\n" + ROWS
COORDINATES = ((0.5, 1), (3.5, 5), (-2, 1), (7, 9))

LAYOUTS = {
    "plain": POINTS,
    "no header": ROWS,
    "no labels": "x,y\n0.5,1\n3.5,5\n-2,1\n7,9",
    "bare": "0.5 1\n3.5 5\n-2 1\n7 9",
    "no corner": "x y\n" + ROWS.replace(",", " "),
    "decimal commas": POINTS.replace(",", ";").replace(".", ","),
    "typeset minus": POINTS.replace("-", "−"),
    "title": "Survey 2020,,\n,,\n" + POINTS,
    "title over no header": "My points\n" + ROWS,
    "units": "name,x,y\n,cm,cm\n" + ROWS,
    "group names": "Details,Values,\n" + POINTS,
    "total": POINTS + "Total,9,16",
    "labels last": "x,y,town\n0.5,1,A\n3.5,5,B\n-2,1,C\n7,9,D",
    "species": "name,x,y,species\n" + ROWS.replace("\n", ",setosa\n"),
    "id and name": "id,name,x,y\n7,A,0.5,1\n3,B,3.5,5\n9,C,-2,1\n4,D,7,9",
    "R's row numbers": ",name,x,y\n1,A,0.5,1\n2,B,3.5,5\n3,C,-2,1\n4,D,7,9",
    "R's data frame": "     x y\nA  0.5 1\nB  3.5 5\nC -2.0 1\nD  7.0 9",
    "R's wrapped data frame": "     x\nA  0.5\nB  3.5\nC -2.0\nD  7.0\n  y\nA 1\nB 5\nC 1\nD 9",
    "coordinates in brackets": "A(0.5, 1)\nB = (3.5, 5)\nC: (-2,1)\nD (7, 9)",
    "empty column": "name,,x,y\n"
    + ROWS.replace("A,", "A,,").replace("B,", "B,,").replace("C,", "C,,").replace("D,", "D,,"),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("input", [None, "points"])
def test_layouts(text, input):
    data = read_text(text, input=input)
    assert (data.labels, data.points, data["A", "B"]) == (tuple("ABCD"), COORDINATES, 5)
    assert data.read_as == "points with 2 columns, Euclidean distance"


@pytest.mark.parametrize("name", ["id", "ID", "sample_id", "PatientID", "Subject", "No.", "#", "", "Unnamed: 0"])
def test_an_id_column_gives_the_labels(name):
    data = read_text(f"{name},x,y\n17,0.5,1\n23,3.5,5\n108,-2,1\n240,7,9")
    assert (data.labels, data.points) == (("17", "23", "108", "240"), COORDINATES)
    assert f"Labels: column {repr(name) if name else 1}." in data.statement


@pytest.mark.parametrize("header", ["", "plot,x,y\n"])
def test_a_column_that_counts_the_rows_is_not_guessed_at(header):
    text = header + "1,0.5,1\n2,3.5,5\n3,-2,1\n4,7,9"
    with refused(r"--labels (1|plot) for column .* as labels.* --columns"):
        read_text(text)
    assert read_text(text, labels=1).points == COORDINATES
    assert read_text(text, labels="none").points[1] == (2, 3.5, 5)


def test_labels_stay_text():
    assert read_text("007,1.5\n010,2\n3,4\n12,5").labels == ("3", "007", "010", "12")
    assert read_text("country,gdp\nNA,1\nZA,2\nnull,4").labels == ("NA", "ZA", "null")


def test_r_prints_labels_with_spaces_and_digits():
    data = read_text("               mpg cyl\nMazda RX4     21.0   6\nFiat 128      32.4   4\nPorsche 914-2 26.0   4")
    assert data.labels == ("Fiat 128", "Mazda RX4", "Porsche 914-2")
    assert data.points[0] == (Fraction("32.4"), 4)


def test_pandas_prints_text_with_spaces():
    data = read_text("        name  x\n0   New York  1\n1       Lima  4\n2  Cape Town  9")
    assert (data.row_labels, data["New York", "Lima"]) == (("New York", "Lima", "Cape Town"), 3)


def test_text_columns_are_left_out_with_a_note():
    data = read_text("species,x\n" + "".join(f"{'ab'[i % 2]},{i * i}\n" for i in range(30)))
    assert data.notes == ("Column 'species' was left out, since it holds text.",)
    assert data.row_labels[:2] == ("1", "2")


@pytest.mark.parametrize("columns", ["Y", ["y"], [3], "3"])
def test_columns_by_name_or_number(columns):
    assert read_text(POINTS, columns=columns)["A", "B"] == 4


def test_categories():
    rows = "A,red,S,1\nB,red,L,1.0\nC,blue,L,2\n"
    for text in (rows, "name,colour,size,legs\n" + rows):
        data = read_text(text, metric="hamming")
        assert [str(data[pair]) for pair in ("AB", "AC", "BC")] == ["1/3", "1", "2/3"]
    words = "animal,flies,swims\nduck,yes,yes\ncat,no,no\nowl,yes,no"
    assert read_text(words, metric="hamming", header=True)["duck", "owl"] == Fraction(1, 2)
    assert read_text(words.replace("animal", "name"), metric="hamming")["duck", "cat"] == 1
    assert len(read_text("yes,yes\nno,no\nyes,no", metric="hamming")) == 3


def test_a_metric_makes_points_of_a_table_that_is_symmetric_by_chance():
    assert read_text("pond,newt,frog,toad\nP,1,1,0\nQ,1,1,1\nR,0,1,1", metric="jaccard")["P", "R"] == Fraction(2, 3)


def test_years_may_be_a_header():
    text = "country,2019,2020\nFrance,1,2\nSpain,4,6"
    with refused("--header .* --no-header"):
        read_text(text)
    assert read_text(text, header=True)["France", "Spain"] == 5
    assert len(read_text(text, header=False)) == 3


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (POINTS.replace("3.5", ""), {}, r"Line 3 \(row 'B'\), column 'x': the value is missing"),
        (POINTS.replace("3.5", "NA"), {}, "column 'x': the value is missing"),
        (POINTS.replace("3.5", "3.5o"), {}, "column 'x': '3.5o' is not a number"),
        (POINTS.replace("0.5", "n.d."), {}, "Line 2 .* 'n.d.' is not a number"),
        (POINTS.replace("0.5,1", "no,data"), {}, "Line 2 .* 'no' is not a number"),
        (ROWS.replace("0.5", "O.5"), {}, "Line 1 .* --header .* --no-header"),
        ("name,x,y\nA,5 cm,1\nB,7 cm,2\nC,9 cm,4", {}, "'5 cm' is not a number"),
        ("x,y\n5cm,1\n7cm,2\n9cm,4", {}, "'5cm' is not a number"),
        (POINTS.replace("3.5", "inf"), {}, "Line 3 .* 'inf' is not a finite number"),
        ("length\n1,5\n2,5\n7,25\n3,1", {}, "one column with decimal commas"),
        (POINTS.replace("B", "A"), {}, "'A' appears 2 times"),
        (POINTS.replace("B", ""), {}, "Object 2, after 'A', has no label"),
        (POINTS.replace("3.5", "3,5"), {}, "Line 3 has 4 cells"),
        (POINTS.replace("3.5", "").replace(",", " "), {}, "Line 3 has 2 cells"),
        ("name,x\nA,1,5\nB,2,5\nC,3,7\nD,4,1", {}, "Line 1 has 2 names, where others have 3"),
        (POINTS + "Total,9,17", {}, "--skip 6 for the table without line 6, or --keep 6"),
        ("1 2 3\n7 5 6\n4 8 10", {}, "--input matrix .* --input points"),
        ("0,1\n0.5,1.5\n2.5,1.5\n3.5,0.5", {}, "--header .* --no-header"),
        ("name,colour\nA,red\nB,blue", {}, "--metric hamming"),
        ("id,batch,Rate us,\n,,price,speed\n17,7,4,5\n23,7,2,1\n8,9,4,4", {}, "Column 2 may .* no name"),
        ("  name  x\n1 a     5\n2 b     4\n# ℹ 148 more rows", {}, "only part of a table"),
        ("name petal length\nA 1\nB 2", {}, "Line 1 has 3 names, where others have 2"),
        (POINTS, {"columns": "x,z"}, "no column 'z'.* 'name', 'x', 'y'"),
        (POINTS, {"columns": "x,2"}, "chosen twice"),
        (POINTS, {"labels": 9}, "no column '9'"),
        (POINTS, {"metric": "canberra"}, "Unknown metric 'canberra'"),
        (POINTS, {"input": "table"}, "Unknown input"),
        (POINTS, {"input": "matrix"}, "matrix"),
        ("name,x,y\nA,1,2\nB,4,4\nC,5,2", {"metric": "correlation"}, "Row 'B' is constant"),
        ("name,x,y\n", {}, "at least 2|no rows"),
        ("name,x,y\nA,1,2", {}, "at least 2"),
        ("x,y\n" + "1.5,2\n" * 5001, {}, "5,001 objects. The limit is 5,000"),
        ("1,2,3,4,5,6,7,8,9\n" * 6000, {}, "more than 5,000 objects"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals_name_the_cause(text, options, message):
    with refused(message):
        read_text(text, **options)


STORES = "Store,Sales,Staff\n101,10,2\n205,12,2\n317,14,2\n120,30,5\n"


@pytest.mark.parametrize(
    "text",
    [
        STORES,
        STORES + "Total,66,11",
        "Ref,Name,Age\n1001,Ann,30\n1002,Bob,31\n1003,Cy,50",
        "Town,Policy no.,Age\nAyr,77,30\nEly,12,31\nRye,905,50",
    ],
)
def test_a_likely_id_is_never_taken_for_a_feature(text):
    with refused("may name the objects"):
        read_text(text)


def test_a_total_is_skipped_when_the_labels_are_named():
    assert read_text(STORES + "Total,66,11", labels="Store").labels == ("101", "120", "205", "317")


@pytest.mark.parametrize(
    "text",
    [
        "# A tibble: 3 × 3\n  name      x     y\n  <chr> <dbl> <dbl>\n"
        "1 a         1     2\n2 b         2     2\n3 c         7     1",
        "  name x y\n1    a 1 2\n2    b 2 2\n3    c 7 1",
        "name,x,y\n,-,-\na,1,2\nb,2,2\nc,7,1",
    ],
)
def test_what_stands_between_the_header_and_the_points(text):
    data = read_text(text)
    assert (data.labels, data.columns, data.points) == (("a", "b", "c"), ("x", "y"), ((1, 2), (2, 2), (7, 1)))
