"""What is certain is read, what is doubtful is asked about, and every answer that is offered works."""

from dataclasses import FrozenInstanceError
from fractions import Fraction
from html import unescape

import pytest

from tests.reading.refusals import refused
from tutorial_engine import InputError, Problem, example_ids, load_example, read_file, read_text
from tutorial_engine.present.formats.report import cut_report
from tutorial_engine.reading.doubts import DoubtKind
from tutorial_engine.reading.options import Options
from tutorial_engine.reading.pipeline import find_layout
from tutorial_engine.reading.splitting import read_cells

TOWNS = "town,rain,sun\nAyr,3,9\nEly,5,4\nRye,8,6\nUsk,1,7\nWem,2,2\n"
WEATHER = ((3, 9), (5, 4), (8, 6), (1, 7), (2, 2))


def with_column(name, cells, first=False):
    lines = zip(TOWNS.splitlines(), [name, *cells.split()], strict=True)
    return "".join(f"{cell},{line}\n" if first else f"{line},{cell}\n" for line, cell in lines)


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("NO", "1.5 9.5 2.5 8.5 7.5", "1.5 9.5 2.5 8.5 7.5"),
        ("index", "0.5 0.25 0.5 2 1", "0.5 0.25 0.5 2 1"),
        ("port", "True FALSE false true True", "1 0 0 1 1"),
        ("port", "yes No no no YES", "1 0 0 0 1"),
        ("port", "Y N N Y N", "1 0 0 1 0"),
        ("share", "5% 12.5% 0 100% -1%", "0.05 0.125 0 1 -0.01"),
        ("rent", '"$1,200" $950 ($5.50) -$2 $-', "1200 950 -5.5 -2 0"),
        ("rent", '"1.200,50€" 950€ 3€ 4€ 5€', "1200.5 950 3 4 5"),
        ("odds", "1/3 1/2020 2/3 1 1", "1/3 1/2020 2/3 1 1"),
    ],
)
def test_a_column_that_is_certain_is_a_feature(name, cells, expected):
    assert [point[2] for point in read_text(with_column(name, cells)).points] == list(map(Fraction, expected.split()))


@pytest.mark.parametrize("labels", ["1/2021 2/2021 3/2021", "2019/20 2020/21 2021/22", "2021-01-05 5.2.2021 5.3.2021"])
def test_dates_are_labels(labels):
    data = read_text("when,x\n" + "".join(f"{label},{x}\n" for label, x in zip(labels.split(), "148", strict=True)))
    assert (data.row_labels, data.columns) == (tuple(labels.split()), ("x",))


@pytest.mark.parametrize(
    "footer", ["Source: the council,,", "Source: a survey, 2021", "\nProvisional", "All values are monthly means"]
)
def test_a_footer_is_skipped_with_a_note(footer):
    data = read_text(TOWNS + footer)
    assert data.points == WEATHER
    assert data.notes[0].endswith("was skipped as a footer.")


def test_an_object_without_values_is_no_footer():
    with refused(r"Line 7 \(row 'York'\).* missing.* distance matrix computed elsewhere"):
        read_text(TOWNS + "York,,")


def test_one_line_holds_points_labelled_by_their_values():
    for text in ("2, 5, 9, 5", "{2, 5, 9, 5}", "2 5 9 5"):
        data = read_text(text)
        assert (data.row_labels, data["2", "9"]) == (("2", "5", "9", "5 (2)"), 7)
    assert read_text("1 4 6", input="points")["1", "6"] == 5


DOUBTS = {
    "id": (with_column("Ref", "71 9 40 12 55", first=True), None, 1),
    "id by its name": (with_column("PID", "71 9 40 12 55"), None, 4),
    "inner diameter": (with_column("ID", "1.5 2.5 0.5 7 3"), None, 4),
    "days as a spreadsheet counts them": (with_column("date", "44259 44260 44270 44270 44320"), None, 4),
    "class": (with_column("Cluster", "1 1 2 2 1"), None, 4),
    "R's factor": (with_column("block", '"3" "1" "3" "1" "7"'), None, 4),
    "blood pressure": (with_column("bp", "120/80 140/90 90/60 120/80 121/80"), None, 4),
    "days of the year": (with_column("seen", "3/15 4/20 12/1 1/2 1/3"), None, 4),
    "total": (with_column("both", "12 9 14 8 4"), None, 4),
    "statistics": (TOWNS + "Mean,3.8,5.6\nStd. dev.,2.77,2.70", 7, None),
    "total in another language": (TOWNS + "Summe,19,28", 7, None),
    "subtotal": (TOWNS.replace("Rye", "Subtotal,8,13\nRye"), 4, None),
}


@pytest.mark.parametrize(("text", "line", "column"), DOUBTS.values(), ids=DOUBTS)
def test_a_doubt_names_its_place_and_both_answers_work(text, line, column):
    with pytest.raises(InputError) as caught:
        read_text(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    without, within = (read_text(text, **{choice.option: choice.value}) for choice in caught.value.choices)
    assert without.points == WEATHER
    assert len(within) * len(within.columns) > 10


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("0,1\n4,5\n5,5\n9,7", [3, 4]),
        ("NO,NO2\n12,30\n45,31\n7,9\n8,8", [4, 4, 4]),
        ("when,x,y\n1/20,4,5\n2/20,5,5\n3/20,9,7\n4/20,1,1", [4, 4, 4]),
        (",X,a,b\n1,30,4,5\n2,7,5,5\n3,19,9,7\n4,2,1,1", [4, 4]),
        ("name;x\nA;1,200\nB;950", [2, 2]),
        ("name\tx\nA\t1.200\nB\t950", [2, 2]),
        ("A\tB\tC\n0\t1.200\t950\n1.200\t0\t700\n950\t700\t0", [3, 3]),
        ("length\n1,5\n2,5\n7,25\n3,1", [4, 4]),
        ("a,b,similarity\nP,Q,0.5\nP,R,0.25\nQ,R,0.75", [3, 3]),
        ("1\n2 7\n3 6 7\n4 8 9 9\n5 8 8 7 6", [5, 6]),
        ("1, 4, 5, 5, 4, 1", [4, 6]),
    ],
)
def test_every_answer_gives_another_reading(text, sizes):
    with pytest.raises(InputError) as caught:
        read_text(text)
    readings = [read_text(text, **{choice.option: choice.value}) for choice in caught.value.choices]
    assert [len(data) for data in readings] == sizes
    assert len({(data.description, data.labels, data.exact(0, 1)) for data in readings}) == len(sizes)


@pytest.mark.parametrize(
    "text",
    [
        "name\tx\ty\nA\t1.200\t950\nB\t2.125\t700\nC\t3.500\t100",
        '"x","y"\n"5","1"\n"9","1"\n"5","7"',
        "a,b\n" + "".join(f"{a},{b}\n" for a in range(3) for b in range(5)),
    ],
    ids=["hundreds in another column", "every cell quoted", "a grid"],
)
def test_what_only_resembles_a_doubt_is_read(text):
    assert len(read_text(text).columns) == 2


def test_equal_runs_among_whole_numbers_may_be_a_code():
    rows = [f"{1 + i // 5},{i * i % 17}\n" for i in range(10)]
    with refused("'trial' may hold the code of a class"):
        read_text("trial,speed\n" + "".join(rows))
    assert len(read_text("trial,speed\n" + "".join(rows) + "2,40")) == 11


def test_a_column_of_fractions_is_noted():
    assert read_text(with_column("odds", "1/3 1/2 2/3 1/2 3/7")).notes == (
        "In column 'odds', a/b was read as a fraction.",
    )


@pytest.mark.parametrize(
    "form", ["{}.2 ± 0.1", "{}2 ± 1", "{} - Agree", "{}. Agree", "00:0{}:10", "199{}.5 ± 5|{}.5 ± 1"]
)
@pytest.mark.parametrize("labels", [None, "none"])
def test_text_that_starts_with_a_number_is_not_dropped(form, labels):
    forms = form.split("|")
    text = "x,m\n" + "".join(f"{x},{forms[x % len(forms)].format(x)}\n" for x in (1, 4, 8))
    with refused("column 'm'.* is not a number. Use --columns x for the table without column 'm'"):
        read_text(text, labels=labels)


@pytest.mark.parametrize("cell", ["2021-01-05", "5.2.2021", "1/2021", "05-Jan-21", "5 May 2021", "1a"])
def test_a_date_or_a_code_is_still_text(cell):
    assert read_text(TOWNS.replace("\n", f",{cell}\n").replace(cell, "more", 1)).points == WEATHER


def test_missing_values_are_settled_in_one_step():
    text = "name,p,q,r\nA,NA,1,5\nB,2,,3\nC,4,7,1\nD,9,2,8\nE,6,6,2"
    with pytest.raises(InputError) as caught:
        read_text(text)
    assert {c.meaning: read_text(text, **{c.option: c.value}).points for c in caught.value.choices} == {
        "the table without columns 'p', 'q'": ((5,), (3,), (1,), (8,), (2,)),
        "the table without lines 2, 3": ((4, 7, 1), (9, 2, 8), (6, 6, 2)),
    }


def test_a_choice_by_place_is_no_name_on_the_command_line():
    with refused("--columns 2-2 for"):
        read_text("name,,2\nA,1,NA\nB,5,3\nC,7,9", header=True, columns="2-3")


@pytest.mark.parametrize(("head", "column"), [("a,b,pident\n", "'pident'"), ("", "3"), ("a,b,Distance\n", None)])
def test_a_list_of_pairs_says_which_way_its_values_run(head, column):
    text = head + "A,B,99\nA,C,70\nB,C,60"
    note = f"Column {column} was read as dissimilarities: small means close."
    assert read_text(text).notes == ((note,) if column else ())
    assert read_text(text, similarity=False).notes == ()


def test_a_negative_value_may_be_a_correlation():
    with refused("negative. Use --similarity"):
        read_text("a,b,r\nA,B,0.9\nA,C,-0.7\nB,C,0.6")
    with refused("negative. Use --input points"):
        read_text("a,b,r\nA,B,9\nA,C,-7\nB,C,6")


def test_prints_of_r_and_pandas():
    assert read_text("     [,1] [,2]\n[1,]    1    4\n[2,]    2    5\n[3,]    9    7").points == (
        (1, 4),
        (2, 5),
        (9, 7),
    )
    assert read_text("[1] 1 2 3 7").labels == read_text("[1] 1 2\n[3] 3 7").labels == ("1", "2", "3", "7")
    assert read_text("[1] 5 7\n[4] 1 22\n[9] 2 9").labels == ("[1]", "[4]", "[9]")
    with refused("Line 2 has 1 cell.*--skip 2 for the table without line 2"):
        read_text(text := "      x  y\nname      \nA     1  3\nB     2  9\nC     7  4")
    assert read_text(text, skip=2).points == ((1, 3), (2, 9), (7, 4))


def test_a_mistaken_call_is_named(tmp_path):
    (path := tmp_path / "towns.csv").write_text(TOWNS)
    with refused("no option 'sep'"):
        read_file(path, sep=",")
    with refused("use read_file"):
        read_text("towns.csv")


@pytest.mark.parametrize("cells", ["5% 7 1% 2% 3%", "$5 €7 $1 $2 $3"])
def test_a_column_has_one_unit(cells):
    with refused("Line 3 .* not in the same unit"):
        read_text(with_column("x", cells))


def test_a_numeric_label_does_not_choose_the_decimal_mark():
    data = read_text("name;x\n1.234;1,5\n2.5;4")
    assert data["1.234", "2.5"] == Fraction("2.5")


def test_a_doubt_is_data_and_leaves_a_layout_to_show():
    text = "Weather\n" + with_column("class", "1 1 2 2 1") + "Source: the council"
    layout = find_layout(read_cells(text, Options()), Options())
    [doubt] = layout.doubts
    assert (doubt.kind, doubt.line, doubt.column) == (DoubtKind.CLASS, None, 4)
    assert [choice.value for choice in doubt.choices] == [("rain", "sun"), ("rain", "sun", "class")]
    assert (layout.header.line, [row.line for row in layout.body]) == (2, [3, 4, 5, 6, 7])
    assert (layout.label_columns, layout.value_columns) == ((0,), (1, 2, 3))
    with pytest.raises(FrozenInstanceError):
        layout.header = None


def test_options_set_any_role():
    assert read_text(TOWNS, labels="sun", columns="rain")["9", "4"] == 2
    assert read_text(TOWNS, columns="2-3", skip="3-5").labels == ("Ayr", "Wem")
    matrix = "kind,name,B,A,sum\nx,A,3,0,3\ny,B,0,3,3"
    assert read_text(matrix, input="matrix", labels="name", columns="B,A")["A", "B"] == 3


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        (TOWNS, "Header: line 1. Labels: column 'town'. Features: columns 'rain', 'sun'. Objects: 'Ayr' first, 'Wem'"),
        ("5 1\n2 7\n4 4", "Header: none. Labels: by position. Features: columns 1, 2. Objects: 'A' first, 'C'"),
        ("Q,P\n0,1\n1,0", "Header: line 1. Labels: the header. Objects: 'Q' first, 'P'"),
        ("B,A,1", "Header: none. Labels: columns 1, 2. Values: column 3. Objects: 'B' first, 'A'"),
        ("9 2 5 4", "Header: none. Labels: the values. Objects: '9' first, '4'"),
    ],
)
def test_every_result_states_the_reading(text, statement):
    data = read_text(text)
    cut = Problem(data, "single").cut(clusters=2)
    assert data.statement == f"{statement} last."
    report = cut_report(cut)
    shown = [repr(data), repr(cut), data._repr_html_(), cut._repr_html_(), *map(report.written, ["text", "json"])]
    assert all(statement in " ".join(unescape(text).split()) for text in shown)


GENES = "{},0,1,1\n{},2,1,3\n{},7,5,8\n{},8,8,9"


@pytest.mark.parametrize(
    ("first", "labels"),
    [("gene,10,20,30", "ABCD"), ("dose,0.5,2,3", "ABCD"), ("Hours,1,10,100", ["Ayr", "Ely", "Rye", "Usk"])],
)
def test_numbers_in_order_over_unlike_rows_may_be_a_header(first, labels):
    text = f"{first}\n{GENES.format(*labels)}"
    with refused("Line 1 .* --header .* --no-header"):
        read_text(text)
    assert [len(read_text(text, header=header)) for header in (True, False)] == [4, 5]


@pytest.mark.parametrize(
    "text",
    [
        "name,a,b\nA,0,1\nB,2,1\nC,7,5\nD,8,8\nGesamt,17,15",
        "Ort,a\nBonn,3\nKiel,22\nUlm,14\nJena,41\nGesamt,80",
        "name,a\nA,1\nB,2\nC,7\nD,8\n合计,18",
        "name,a,b\nA,0,1\nB,2,1\nC,6,5\nD,8,9\nMoyenne,4,4",
        "Ort,a,b\nBonn,3,1.1\nKiel,22,2.4\nUlm,14,7\nJena,42,2\nMittelwert,20.25,3.125",
        "name,a,b\nYhteensä,17,15\nAyr,0,1\nEly,2,1\nRye,7,5\nUsk,8,8",
        "name,a,b\nAyr,10.1,1\nEly,20.2,1\nRye,70.3,5\nUsk,8.4,8\nSuma,109.1,15\nMedia,27.3,3.75",
    ],
)
def test_a_total_is_known_by_its_sums(text):
    with pytest.raises(InputError, match="may sum up the other rows") as caught:
        read_text(text)
    without, within = (read_text(text, **{choice.option: choice.value}) for choice in caught.value.choices)
    assert (len(without), len(within)) == (4, text.count("\n"))


@pytest.mark.parametrize(
    "text",
    [
        "E,1,2,3\n" + GENES.format(*"ABCD"),
        "A,0,0\nB,1,1\nC,2,2\nD,3,3",
        "A,1\nB,2\nC,3\nD,4\nE,10",
        "A,1,1\nB,4,1\nC,1,4\nD,4,4\nE,2.5,2.5",
        "Bonn,51.501,7.101\nKiel,51.509,7.109\nUlm,51.504,7.104\nJena,51.502,7.102\nHOME,51.508,7.103",
    ],
)
def test_an_order_or_a_sum_by_chance_is_read(text):
    assert len(read_text(text)) == text.count("\n") + 1


def test_the_notes_are_shown():
    data = read_text("Weather\n" + TOWNS)
    assert repr(data).endswith("\nLine 1 was skipped as a title.")
    assert "skipped as a title" in Problem(data, "single").cut(clusters=2)._repr_html_()


def test_no_example_needs_a_note_on_its_layout():
    for id in example_ids():
        example = load_example(id)
        layout = find_layout(read_cells(example.data, example.options), example.options)
        assert (layout.doubts, layout.notes) == ((), ())


@pytest.mark.parametrize("first", ["gene,10,20,30", "gene,0,6,24"])
@pytest.mark.parametrize("labels", [["TP53", "BRCA1", "MYC"], ["Trp53", "Brca1", "Myc"]])
def test_a_header_of_numbers_over_whole_counts_and_mixed_labels(first, labels):
    with refused("Line 1 .* --header .* --no-header"):
        read_text(first + "\n{},1,2,3\n{},4,5,9\n{},2,2,1".format(*labels))
