import io
import re
import zipfile
from datetime import date
from fractions import Fraction

import openpyxl
import pytest

from tests.reading.refusals import refused
from tutorial_engine import read_file
from tutorial_engine.reading.options import Options
from tutorial_engine.reading.pipeline import read

MATRIX = [[None, "A", "B", "C"], ["A", 0, 0.1, 1.234], ["B", 0.1, 0, "2,5"], ["C", 1.234, "2,5", 0]]


def read_bytes(data, **options):
    return read(data, Options(**options))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("labels", [("Köln", "São Paulo"), ("ÅÄÖ£€", "é–è"), ("µ", "½"), ("Ä", "Öl")])
def test_excel_encodings(encoding, labels):
    assert read_bytes("name\tx\r\n{}\t1\r\n{}\t3\r\n".format(*labels).encode(encoding)).row_labels == labels


@pytest.mark.parametrize("labels", ["Plzeň Děčín", "חיפה עכו", "上海 深圳", "Ø Ù", "中国一二三 😀", "Москва Пермь"])
@pytest.mark.parametrize("order", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_known_by_its_mark_whatever_it_holds(labels, order):
    text = "\ufeffname\tx\r\n{}\t1\r\n{}\t3\r\n".format(*labels.split())
    assert read_bytes(text.encode(order)).row_labels == tuple(labels.split())


@pytest.mark.parametrize(("encoding", "label"), [("cp1252", "Köln"), ("cp1251", "Москва"), ("utf-8", "é")])
def test_one_label_decides_the_encoding_wherever_it_stands(encoding, label):
    rows = "".join(f"P{i},{i * i}{',0.123456' * 8}\n" for i in range(4000))
    assert read_bytes(f"{rows}{label},1{',0' * 8}\n".encode(encoding)).row_labels[-1] == label


@pytest.mark.parametrize("corner", ["name", "", "é", "−", "名", '"n"'])
@pytest.mark.parametrize("label", ["两潦届雌", "−1", "Жук", "é"])
def test_valid_utf_8_is_never_taken_for_another_encoding(corner, label):
    assert read_bytes(f"{corner},x\n{label},−1.5\nB,3\n".encode()).row_labels == (label, "B")


def test_a_workbook_is_known_by_its_content(tmp_path):
    (path := tmp_path / "misnamed.csv").write_bytes(workbook(data=[["Title"], [], *MATRIX]))
    data = read_file(path)
    assert [data[pair] for pair in ("AB", "AC", "BC")] == [Fraction("0.1"), Fraction("1.234"), Fraction("2.5")]
    assert not data.tolerance


def test_computed_cells_get_a_tolerance():
    assert read_bytes(workbook(data=[[0, 1 / 12], [1 / 12, 0]])).tolerance


def test_sheets():
    notes, points = [["Read me"], ["Exported today"]], [["x", "y"], [1, 2], [4, 6]]
    assert read_bytes(workbook(notes=notes, data=MATRIX)).notes == ("The sheet 'data' was read.",)
    both = workbook(first=MATRIX, second=points)
    for sheet in ("Second", 2, "2"):
        assert read_bytes(both, sheet=sheet)["A", "B"] == 5
    with refused(r"--sheet 1 for the sheet 'first', or --sheet 2"):
        read_bytes(both)
    with refused("no sheet 'third'"):
        read_bytes(both, sheet="third")
    with refused("this is plain text"):
        read_bytes(b"0 1\n1 0", sheet=1)


def test_a_workbook_that_unpacks_to_too_much():
    with zipfile.ZipFile(file := io.BytesIO(workbook(data=MATRIX)), "a", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/padding.xml", bytes(100_000_001))
    with refused("unpacks to more than 100 MB"):
        read_bytes(file.getvalue())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (workbook(data=[]), "empty"),
        (workbook(data=MATRIX)[:900], "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old .xls"),
        (bytes(range(256)), "not text"),
    ],
    ids=["empty", "empty sheet", "cut short", "xls", "binary"],
)
def test_unreadable_contents(data, message):
    with refused(message):
        read_bytes(data)


def test_unreadable_paths(tmp_path):
    for path in (tmp_path, tmp_path / "absent.csv", "a\0b"):
        with refused("Cannot read"):
            read_file(path)
    with (large := tmp_path / "large.csv").open("wb") as file:
        file.truncate(200_000_001)
    with refused("larger than 200 MB"):
        read_file(large)


def test_hidden_rows_and_columns_are_noted():
    book = openpyxl.load_workbook(io.BytesIO(workbook(data=[["name", "x", "y"], ["A", 1, 2], ["B", 4, 6]])))
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True
    book.save(file := io.BytesIO())
    data = read_bytes(file.getvalue())
    assert data["A", "B"] == 5 and "hidden rows or columns" in data.notes[0]


def test_a_formula_with_no_saved_value_is_refused():
    with refused("Cell C2 holds a formula with no saved value"):
        read_bytes(workbook(data=[["name", "x", "y"], ["A", 1, "=B2*2"], ["B", 4, "=B3*2"]]))


def test_a_formula_counts_as_its_saved_value():
    unsaved = zipfile.ZipFile(io.BytesIO(workbook(data=[["x", "y"], *([i * i, "=3+4"] for i in range(900))])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as saved:
        for name in unsaved.namelist():
            saved.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>7</v>", unsaved.read(name)))
    assert read_bytes(file.getvalue()).points[-1] == (899**2, 7)


def test_numeric_labels_and_dates_stay_as_they_are():
    assert read_bytes(workbook(data=[["id", "x"], [1.234, 1], [5.678, 2]])).labels == ("1.234", "5.678")
    days = [["day", "x"], [date(2021, 3, 1), 1], [date(2021, 3, 2), 2]]
    assert read_bytes(workbook(data=days)).labels == ("2021-03-01", "2021-03-02")


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *(("cp1252", labels) for labels in ("Bodø café", "£3 €5", "Ä Ö Ü", "È à ù", "Ñandú Þórshöfn", "Größe m²")),
        *(("cp1251", labels) for labels in ("Москва Казань Самара", "Київ Львів", "Иван Пётр", "София Варна")),
        ("cp1253", "Αθήνα Πάτρα"),
        ("cp1255", "חיפה ירושלים"),
        ("cp1256", "القاهرة دبي"),
        ("cp949", "서울 부산 대구"),
        ("gb18030", "北京 上海 广州"),
    ],
)
def test_a_code_page_is_found_and_named(encoding, labels):
    text = "name,x\n" + "".join(f"{label},{i * i}\n" for i, label in enumerate(labels.split()))
    data = read_bytes(text.encode(encoding))
    assert data.row_labels == tuple(labels.split())
    assert encoding[-3:] in data.notes[0]
    assert read_bytes(text.encode()).notes == data.notes[1:]
