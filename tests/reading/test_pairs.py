import pytest

from tests.reading.refusals import refused
from tutorial_engine import read_text

PAIRS = "A,B,1.5\nA,C,4\nB,C,6\n"


@pytest.mark.parametrize(
    "text",
    [
        PAIRS,
        "from,to,distance\n" + PAIRS,
        "Road lengths\n\nfirst,second,km\n" + PAIRS,
        PAIRS.replace(",", " "),
        PAIRS.replace(",", ";").replace(".", ","),
        PAIRS + "B,A,3/2\nA,A,0",
        "C,B,6\nA,C,4\nB,A,1.5",
        "km,to,from\n1.5,B,A\n4,C,A\n6,C,B",
        '"","Var1","Var2","value"\n"1","A","B",1.5\n"2","A","C",4\n"3","B","C",6',
        "  item1 item2 distance\n1     A     B      1.5\n2     A     C      4.0\n3     B     C      6.0",
        "a,b,km,remark\nA,B,1.5,checked\nA,C,4,checked\nB,C,6,checked",
        "d(A,B) = 1.5\nd(A, C) = 4\nd(B,C)=6",
        "AB 1.5\nAC 4\nBC 6",
        "pair,distance\nA-B,1.5\nA-C,4\nB-C,6",
    ],
)
@pytest.mark.parametrize("input", [None, "pairs"])
def test_layouts(text, input):
    data = read_text(text, input=input)
    assert data.description == "3 objects, list of pairs"
    assert [str(data[pair]) for pair in ("AB", "AC", "BC")] == ["3/2", "4", "6"]


def test_one_pair():
    assert read_text("A,B,2")["A", "B"] == 2


def test_numbered_objects_need_a_header_or_an_option():
    text = "1,2,0.5\n1,3,4\n2,3,6"
    with refused("--input pairs .* --input points"):
        read_text(text)
    assert read_text(text, input="pairs")["2", "3"] == 6
    assert read_text("from,to,km\n" + text)["2", "3"] == 6
    assert read_text("x,y,z\n" + text).metric == "euclidean"


def test_labels_may_look_like_numbers_or_gaps():
    assert read_text("NA,007,1\nNA,B,2\n007,B,3").labels == ("007", "B", "NA")


def test_columns_choose_among_several_values():
    text = "a,b,km,hours\nA,B,1,7\nA,C,2,8\nB,C,3,9"
    with refused("several columns of values.*--input pairs"):
        read_text(text)
    assert read_text(text, input="pairs", columns="a,b,hours")["B", "C"] == 9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PAIRS + "A,D,1\nC,D,1", "'B' and 'D' is missing"),
        ("A,B,1\nA,C,2", "'B' and 'C' is missing"),
        (PAIRS.replace("A,C", "a,C"), "letter case"),
        (PAIRS + "C,A,5", "'A' and 'C' is given twice, as 4 and as 5"),
        (PAIRS + "C,C,5", "must be 0, but row 'C', column 'C' holds 5"),
        (PAIRS.replace("4", "-4"), "'A' and 'C' is -4"),
        (PAIRS.replace("4", "four"), "Line 2: 'four' is not a number"),
        (PAIRS.replace("1.5", "1.5x"), "Line 1"),
        (PAIRS.replace("4", ""), "'A' and 'C' is missing"),
        (PAIRS + "C,,5", "Line 4: a pair needs two labels"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with refused(message):
        read_text(text)


def test_a_metric_is_refused():
    with refused("A metric applies to points"):
        read_text(PAIRS, metric="manhattan")
