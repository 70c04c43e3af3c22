"""Known data are read rightly or refused, however they are written."""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reading.spellings import FORMS, labelled_matrix, list_of_pairs
from tutorial_engine import from_condensed, from_points, read_text
from tutorial_engine.core.errors import InputError
from tutorial_engine.present.formats.csv_data import write_csv

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

AWKWARD = ["A", "B", "a", "NA", "007", "0", "1", "2", "3", "1.5", "1,5", "-", "-1", "=1+1", "'=x", "@x", "+", "id", "x"]
AWKWARD += ["label", "Total", "# a", "> b", "a;b", "a|b", '"q"', "a b", "é", "V1", "from", "to", "1,234", "'"]
labels = st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=5, unique=True)
numbers = st.sampled_from([0, 1, 2, 3, 817, Fraction("1.234"), Fraction(1, 3), Fraction(1, 2**40), 10**20])


@seeded
@given(labels, st.data())
def test_a_matrix_reads_back(names, draw):
    pairs = {pair: draw.draw(numbers) for pair in combinations(names, 2)}
    data = read_text(write_csv(from_condensed(list(pairs.values()), names)))
    assert (data.row_labels, data.metric) == (tuple(names), None)
    assert {pair: data[pair] for pair in pairs} == pairs


@seeded
@given(labels, st.integers(1, 5), st.data())
def test_points_read_back(names, width, draw):
    points = {
        name: tuple(draw.draw(numbers) * draw.draw(st.sampled_from([1, -1])) for _ in range(width)) for name in names
    }
    data = read_text(write_csv(from_points(points, columns=range(1, width + 1))), metric="manhattan")
    assert dict(zip(data.labels, data.points, strict=True)) == points


@pytest.mark.parametrize("label", ["=1+1", "+1", "-1", "@x"])
def test_a_spreadsheet_sees_no_formula(label):
    assert write_csv(from_condensed([1], [label, "B"])) == f"label,'{label},B\n'{label},0,1\nB,1,0\n"


def read_rightly(sample):
    """False for a refusal. A wrong reading fails the test."""
    try:
        data = read_text(sample.text, **sample.options)
    except InputError:
        return False
    assert list(data.row_labels) == sample.labels, sample.text
    assert [data[pair] for pair in combinations(sample.labels, 2)] == sample.distances, sample.text
    return True


@pytest.mark.parametrize("form", FORMS)
def test_nearly_every_spelling_is_read_and_none_wrongly(form):
    samples = [form(Random(seed)) for seed in range(200)]
    refused = [sample.text for sample in samples if not read_rightly(sample)]
    assert len(refused) <= 0.05 * len(samples), refused[0]


@pytest.mark.parametrize("form", [labelled_matrix, list_of_pairs])
@pytest.mark.parametrize("slip", ["1O", "?", "1..2", "1/0", "inf", "-7"])
def test_a_slip_in_one_distance_is_refused(form, slip):
    for random in map(Random, range(40)):
        text = form(random).text
        value = random.choice(list(re.finditer(r"(?<![\w.])[1-9]\d*(?![\w.])|(?<![\w.])\d+\.\d+", text)))
        with pytest.raises(InputError):
            read_text(text[: value.start()] + slip + text[value.end() :])


@settings(seeded, max_examples=300)
@given(
    st.lists(
        st.lists(st.sampled_from([*AWKWARD[:12], "", "", "0", "1", "id", '"', "inf", "1/0"]), max_size=5), max_size=6
    ),
    st.sampled_from([",", ";", "\t", " ", "|"]),
    st.fixed_dictionaries(
        {},
        optional={
            "input": st.sampled_from(["matrix", "pairs", "points"]),
            "header": st.booleans(),
            "labels": st.sampled_from(["none", 1, 2]),
            "metric": st.sampled_from(["hamming", "correlation"]),
            "columns": st.sampled_from(["2", "1,2,3"]),
        },
    ),
)
def test_junk_raises_nothing_but_input_error(rows, separator, options):
    with suppress(InputError):
        read_text("\n".join(map(separator.join, rows)), **options)
