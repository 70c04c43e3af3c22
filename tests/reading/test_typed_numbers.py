"""The one grammar of a typed number, through each of its users."""

import json
import shutil
import subprocess
from fractions import Fraction

import pytest
from markdown import markdown

from tests.building import ROOT, unavailable
from tutorial_engine import Exact, InputError, Problem, Tolerance, from_condensed, from_points
from tutorial_engine.classroom.checking.work import check_work
from tutorial_engine.typed_numbers import parse_height, parse_tolerance, read_number

SPELLINGS = {
    "20/3": [
        *["20/3", " 40 / 6 ", "6 2/3", "6⅔", "6 ⅔", "6 and 2/3", "20⁄3", "20 ÷ 3", "2e1/3", "7 − 1/3", "20 × 3^-1"],
        *["20/3 ≈ 6.67", "20/3 = 6.7", "20/3 (6.67)", "6.67 ~ 20/3", "20/3 = 6.66...", "(2*6 + 8)/3"],
    ],
    "13/2": [
        *["6.5", "6,5", "+6.50", "65E-1", "６.５", "6½", "6.5.", "≈6.5", "(6 + 7)/2 = 6.5", "h = 6.5", "about 6.5"],
        *["d(AB, C) = 6.5", "at height 6.5", "merge 2: 6.5", "max(6,6.5) = 6.5", "2 + 3*3/2", "8 - 1 - .5"],
    ],
    "sqrt(10)": [
        *["sqrt(10)", "√10", "root 10", "SQRT(40)/2", "2*sqrt(5/2)", "2√2.5", "√10 ≈ 3.16", "√2 × √5", "10/√10"],
        *[
            "10^0.5",
            "10^(1/2)",
            "10^1/2",
            "10**.5",
            "√(1² + 3²)",
            "√((2 - 1)² + 3²) = √10",
            "10^1.5/10",
            "10^½",
            "√5/√½",
        ],
    ],
    "sqrt(2)/2 + sqrt(5)/2": ["(√2 + √5)/2", "√0.5 + √(5/4)", "sqrt(2)/2 + sqrt(5)/2"],
    "3": ["3", "3.", "three", "There are 3 eligible pairs.", "3 (AB, AC, BC)", "2³ - 5", "2^2^0 + 1", "-1^2 + 4"],
    "sqrt(2)/2": ["√½", "sqrt(½)", "1/√2", "2^-½", "(√2/2)", "√2/2 (0.71)"],
    "15/2": ["5/⅔", "5 ÷ ⅔", "7½", "2 × 3 3/4", "10 – 2½", "(7.5)", "(15/2 (7.5))"],
    "1/10": ["1e-1", "1E-1", "0.01e+1", "10⁻¹", ".1", "⅒"],
    "0": ["0", "0e999999999", "0e-999999999", "√0", "√8 - 2√2"],
}


@pytest.mark.parametrize(("value", "text"), [(value, text) for value, texts in SPELLINGS.items() for text in texts])
def test_spellings(value, text):
    assert str(read_number(text).value) == str(parse_height(text)) == value


JUNK = {
    "not a number": [
        *["", "=", ".", "what", "nan", "6 5", "(6.5", "6.5)", "6.5.1", "1_0", "2 +", "√-1", "5 or 6", "1,200,000"],
        *["max(8, 12) =", "2(3)", "5%", "6 and 13/2", "/^0", "x^0", "()", "1//2", "*2", "0x10", "1e", "'2'", "1^x"],
    ],
    "differ": ["20/3 = 6.5", "8:12"],
    "divides by zero": ["1/0", "0^-1", "1/(√8 - 2√2)", "1/(1/0)", "(1/0)^0"],
}
ROUNDED = {"6.67": True, "6.66": False, "6.7": False, "6.66...": True, "6.65...": False, "667e-2": True, "(6.67)": True}
IN_NODE = """
globalThis.window = globalThis;
require(process.argv[1]);
const { split, read, standsFor } = PracticeNumbers;
const results = JSON.parse(require("fs").readFileSync(0, "utf8")).map((text) => {
  const number = split(text).length === 1 && read(split(text)[0]);
  return number ? { value: number.value, isTwentyThirds: standsFor(number, 20 / 3) } : null;
});
console.log(JSON.stringify(results));
"""


def in_practice(texts):
    """What the practice page makes of each text. None means that it is not one number."""
    command = [
        shutil.which("node") or unavailable("Node is not on PATH"),
        "-e",
        IN_NODE,
        ROOT / "docs/practice/numbers.js",
    ]
    done = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, check=True)
    return dict(zip(texts, json.loads(done.stdout), strict=True))


@pytest.mark.parametrize("value", SPELLINGS)
def test_practice_reads_the_same_spellings(value):
    read = {text: number and number["value"] for text, number in in_practice(SPELLINGS[value]).items()}
    assert read == pytest.approx(dict.fromkeys(SPELLINGS[value], float(read_number(value).value)))


def test_practice_refuses_the_same_junk():
    assert {text for texts in JUNK.values() for text, number in in_practice(texts).items() if number} == set()


def test_practice_allows_the_same_rounding():
    assert {text: number["isTwentyThirds"] for text, number in in_practice(list(ROUNDED)).items()} == ROUNDED


WITH_WORDS = ["about 6.5", "d(AB, C) = 6.5", "merge 2: 6.5", "three", "There are 3 eligible pairs.", "6 and 2/3"]


@pytest.mark.parametrize(("value", "text"), [(value, text) for value, texts in SPELLINGS.items() for text in texts])
def test_checked_work_reads_the_same_spellings(value, text):
    """Within work, a word may be a label or part two merges, so words around a number may be unclear."""
    height = float(read_number(value).value)
    right, wrong = (Problem(from_condensed([first, 99, 99]), "single") for first in (height, height + 1))
    text = text.removesuffix(" (AB, AC, BC)")
    try:
        assert check_work(right, f"AB {text}, ABC 99").verdict == "Valid"
        assert check_work(wrong, f"AB {text}, ABC 99").failed_at == 1
    except InputError:
        assert text in WITH_WORDS


@pytest.mark.parametrize(("text", "value"), [("8^(1/3)", 2), ("√√16", 2), ("√√4", 2**0.5), ("1/(1 + √2)", 2**0.5 - 1)])
def test_what_no_sum_of_roots_is_known_for_has_a_floats_precision(text, value):
    assert float(read_number(text).value) == pytest.approx(value, rel=1e-14)


@pytest.mark.parametrize(
    ("words", "texts"),
    [
        *JUNK.items(),
        ("1e50", ["1e999999999", "9^9^9^9", "10^51", "1e-50/10", "1e50^99.5", "1.0000001^100^1 * 1.0000001^100"]),
        ("too large", ["*".join(f"(1+√{prime})" for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41))]),
        ("too long", ["9" * 500, "1+" * 10**6 + "1"]),
        ("nests", ["(" * 400 + "1" + ")" * 400, "√" * 900 + "2", "-" * 900 + "2"]),
        ("two ways", ["1,200", "sqrt(1,200)"]),
        ("digits open", ["6.66..."]),
        ("negative", ["-1", "1 - 2"]),
    ],
)
def test_a_refusal_names_its_cause(words, texts):
    for text in texts:
        with pytest.raises(InputError, match=words):
            parse_height(text)


@pytest.mark.parametrize(("text", "fits"), [*ROUNDED.items(), ("6.67…", True)])
def test_a_decimal_stands_for_what_rounds_to_it_or_begins_with_it(text, fits):
    assert read_number(text).stands_for(Exact.of(Fraction(20, 3))) == fits


def test_tolerances():
    assert parse_tolerance("10^-3") == parse_tolerance("0,001") == Tolerance(absolute=Fraction(1, 1000))
    assert parse_tolerance("1,250%") == parse_tolerance("1¼ %") == Tolerance(relative=Fraction(1, 80))
    assert float(parse_tolerance("√2/100").absolute) == pytest.approx(0.01414213562373095)


def test_a_claims_literal():
    page = "@{use six-objects}@{claim height 2 == 0.5^0.5}@{claim point B == (1½, 3/2)}True."
    assert markdown(page, extensions=["tutorial_engine.site.extension"]) == "<p>True.</p>"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("7.66...", "7.65..."), ("7.67...", "7.68..."), ("(15 + 8)/3", "(15 + 9)/3"), ("(529/9)^0.5", "(528/9)^0.5")],
)
def test_a_students_height(right, wrong):
    problem = Problem(from_condensed([3, 2, 7, 8, 5, 7, 8, 8, 8, 5]), "average")
    assert check_work(problem, f"AC 2, ABC 4, DE 5, ABCDE at {right}").verdict == "Valid"
    assert check_work(problem, f"AC 2, ABC 4, DE 5, ABCDE at {wrong}").failed_at == 4


@pytest.mark.parametrize("height", ["(1.41 + 2.24)/2 = 1.83", "(1 × 1.41 + √5)/2 ≈ 1.83", "(√2 + √5)/2 ≈ 1.8"])
def test_working_on_rounded_values_is_not_held_against_a_student(height):
    problem = Problem(from_points({"A": [0, 0], "B": [1, 0], "C": [2, 1]}), "average")
    assert check_work(problem, f"AB 1, ABC {height}").verdict == "Valid"
