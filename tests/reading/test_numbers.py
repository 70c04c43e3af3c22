from fractions import Fraction

import pytest

from tutorial_engine import read_text
from tutorial_engine.core.errors import InputError
from tutorial_engine.reading.numbers import parse_number


@pytest.mark.parametrize(
    ("text", "top", "bottom"),
    [("1.1", 11, 10), ("-.5", -1, 2), ("-2", -2, 1), ("1E3", 1000, 1), ("1 / 3", 1, 3), ("0e999999999", 0, 1)],
)
def test_numbers(text, top, bottom):
    assert parse_number(text) == Fraction(top, bottom)


@pytest.mark.parametrize(
    "text", ["", "x", "nan", "inf", "1/0", "1_0", "1,5", "1e999999999", "1e-999999999", "9" * 5000]
)
def test_refusals(text):
    with pytest.raises(InputError):
        parse_number(text)


@pytest.mark.parametrize("text", ["9007199254740993", "1.0000000000000001", "0.1000000000000000000000001", "1/3"])
def test_more_digits_than_a_float_has_stay_exact(text):
    data = read_text(f"0,{text}\n{text},0")
    assert data["A", "B"] == Fraction(text)
    assert not data.tolerance
