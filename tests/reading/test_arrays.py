from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from tutorial_engine import from_condensed, from_matrix, from_pairs, from_points
from tutorial_engine.core.errors import InputError

SQUARE = [[0, 1.1, 4], [1.1, 0, 6], [4, 6, 0]]
FRAME = pd.DataFrame(SQUARE, index=list("ABC"), columns=list("ABC"))
POINTS = [[0.5, 1], [3.5, 5], [-2, 1]]

MATRICES = {
    "lists": lambda: from_matrix(SQUARE),
    "array": lambda: from_matrix(np.array(SQUARE)),
    "mixed cells": lambda: from_matrix([[None, "1.1", 4], [Fraction(11, 10), "-", Decimal(6)], [np.int8(4), 6.0, 0]]),
    "lower": lambda: from_matrix([[1.1], [4, 6]], "ABC"),
    "lower with diagonal": lambda: from_matrix([[0], [1.1, 0], [4, 6, 0]]),
    "upper": lambda: from_matrix([[1.1, 4], [6]]),
    "frame": lambda: from_matrix(FRAME),
    "frame in another order": lambda: from_matrix(FRAME.loc[list("CAB")]),
    "frame with only column names": lambda: from_matrix(FRAME.reset_index(drop=True)),
    "condensed": lambda: from_condensed(np.array([1.1, 4, 6])),
    "series": lambda: from_condensed(pd.Series([1.1, 4, 6]), np.array(["A", "B", "C"])),
    "generator": lambda: from_condensed(iter(["1.1", 4, 6])),
    "triples": lambda: from_pairs([("A", "B", 1.1), ("C", "A", 4), ("B", "C", "6")]),
    "mapping": lambda: from_pairs({("A", "B"): 1.1, ("A", "C"): 4, ("B", "C"): 6}),
    "long frame": lambda: from_pairs(FRAME.stack().reset_index()),
    "stacked frame": lambda: from_pairs(FRAME.stack()),
}


@pytest.mark.parametrize("read", MATRICES.values(), ids=MATRICES)
def test_matrices(read):
    data = read()
    assert data.labels == ("A", "B", "C")
    assert [str(data[pair]) for pair in combinations("ABC", 2)] == ["11/10", "4", "6"]
    assert not data.tolerance


@pytest.mark.parametrize(
    "points",
    [
        POINTS,
        np.array(POINTS),
        np.array(POINTS, "float32"),
        dict(zip("ABC", POINTS, strict=True)),
        pd.DataFrame(POINTS, index=list("ABC"), columns=["x", "y"]).iloc[::-1],
        pd.DataFrame(POINTS, list("ABC"), ["x", "y"]).assign(name=list("pqr"), species="setosa", id=[7, 8, 9]),
    ],
)
def test_points(points):
    data = from_points(points)
    assert (data.labels, data.points) == (("A", "B", "C"), ((0.5, 1), (3.5, 5), (-2, 1)))


@pytest.mark.parametrize(
    ("read", "data", "distance"),
    [
        (from_points, pd.DataFrame(POINTS), 5),
        (from_points, pd.DataFrame(POINTS, columns=["x", "y"]).assign(name=list("ABC")), 5),
        (from_points, pd.Series([1, 6, 3]), 5),
        (from_matrix, pd.DataFrame(SQUARE), Fraction("1.1")),
    ],
)
def test_even_the_default_index_gives_the_labels_so_sorting_changes_nothing(read, data, distance):
    for rows in (data, data.iloc[[2, 0, 1]]):
        assert (read(rows).labels, read(rows)["0", "1"]) == (("0", "1", "2"), distance)
        assert "Labels: the index." in repr(read(rows))


def test_names_in_a_numbered_frame_are_not_taken_for_a_category():
    frame = pd.DataFrame({"animal": ["duck", "cat", "owl"], "coat": ["down", "fur", "down"]})
    with pytest.raises(InputError, match="labels='animal'"):
        from_points(frame, metric="hamming")
    assert from_points(frame, "animal", metric="hamming")["duck", "owl"] == 0


def test_options_for_points():
    assert from_points([0, 1, 5])["B", "C"] == 4
    assert from_points(POINTS, ["p", "q", "r"], metric="manhattan")["p", "q"] == 7
    assert from_points(POINTS, columns=[2])["A", "B"] == 4
    assert from_points(pd.DataFrame({"town": [7, 8], "x": [1, 4], "y": [0, 9]}), "town", columns=["x"])["7", "8"] == 3
    assert from_points([["red", True], ["red", False]], metric="hamming")["A", "B"] == Fraction(1, 2)
    assert len(from_points(SQUARE, columns=[1, 2, 3])) == 3


def test_a_number_that_pandas_would_take_as_a_name_is_asked_about():
    frame = pd.DataFrame([[1, 10, 100], [2, 30, 500], [4, 70, 900]])
    with pytest.raises(InputError, match=r"'1-1'.*frame\[\[1, 2\]\]"):
        from_points(frame, columns=[1, 2])
    with pytest.raises(InputError, match=r"'1-1'.*set_index"):
        from_points(frame, labels=1)
    assert from_points(frame[[1, 2]]).points[0] == (10, 100)
    assert from_points(frame, columns=["1-1", "2-2"]).points[0] == (1, 10)
    assert from_points(frame, labels="1-1").labels == ("1", "2", "4")
    assert from_points(frame, columns=[2, 3]).points[0] == (10, 100)


@pytest.mark.parametrize("names", [["x", "y", "dose"], range(3)])
def test_a_categorical_of_numbers_is_asked_about(names):
    frame = pd.DataFrame(POINTS).assign(dose=pd.Categorical([5, 9, 5])).set_axis(names, axis=1)
    with pytest.raises(InputError, match="may hold codes") as caught:
        from_points(frame)
    assert [from_points(frame, columns=c.value).points[0] for c in caught.value.choices] == [(0.5, 1), (0.5, 1, 5)]
    assert from_points(frame, metric="hamming")["0", "2"] == Fraction(1, 3)


def test_noise_in_the_zeros_and_the_symmetry_is_forgiven_and_covered_by_the_precision():
    noisy = np.array([[6e-8, 2.1234567e-5, 0.1234567], [2.1294567e-5, -1.2e-7, 0.13], [0.1234567, 0.13, 0]], "float32")
    data = from_matrix(noisy)
    assert data["A", "B"] == Fraction(str(noisy[0, 1]))
    assert data.precision.absolute > 2 * 1.2e-7
    noisy[0, 0] = 1e-5
    with pytest.raises(InputError, match="diagonal must be 0"):
        from_matrix(noisy)
    with pytest.raises(InputError, match="not symmetric"):
        from_matrix([[0, 1.23456, 2, 3], [5.43219, 0, 4, 7], [2, 4, 0, 1e9], [3, 7, 1e9, 0]])


def test_a_frame_of_pairs_says_which_way_its_values_run():
    frame = pd.DataFrame({"a": list("AAB"), "b": list("BCC"), "pident": [99, 70, 60]})
    assert from_pairs(frame).notes == ("Column 'pident' was read as dissimilarities: small means close.",)
    assert from_pairs(frame, similarity=True).notes == ()


@pytest.mark.parametrize("scale", [1, 0.1, 1 / 3, 1e-20, 10**16 + 1])
def test_an_array_is_read_as_its_printed_cells_are(scale):
    array = np.random.default_rng(3).integers(-90, 90, (9, 3)) * scale
    typed = from_points([[str(cell) for cell in row] for row in array], range(9))
    for data in (from_points(array, range(9)), from_points(pd.DataFrame(array, columns=["p", "q", "r"]))):
        assert (data.points, data.precision, data.tolerance) == (typed.points, typed.precision, typed.tolerance)


def test_a_masked_value_is_missing():
    with pytest.raises(InputError, match="Row 2, column 1: the value is missing"):
        from_points(np.ma.masked_equal(POINTS, 3.5))
    with pytest.raises(InputError, match="'A' and 'B' is missing"):
        from_matrix(np.ma.masked_equal(SQUARE, 1.1))


def test_default_labels():
    assert from_points(range(26)).labels[-1] == "Z"
    assert from_points(range(27)).labels[-1] == "27"


@pytest.mark.parametrize(
    ("read", "arguments", "message"),
    [
        (from_points, [SQUARE], "for from_matrix"),
        (from_points, [FRAME], "for from_matrix"),
        (from_points, [[[1, 2], [3]]], "Row 2 has 1 coordinates"),
        (from_points, [[[1, 2], [3, np.nan]]], "Row 2, column 2: the value is missing"),
        (from_points, [[["a"], ["b"]]], "metric='hamming'"),
        (from_points, [POINTS, "AB"], "3 objects, but there are 2 labels"),
        (from_points, [[[], []]], "no coordinates"),
        (from_points, [np.zeros((5001, 1))], "limit is 5,000"),
        (
            from_points,
            [pd.DataFrame({"plot": [1, 2, 3], "x": [5, 5, 9]})],
            "labels='plot' for column 'plot' as labels",
        ),
        (from_matrix, [[1, 2, 3]], "from_condensed"),
        (from_matrix, [POINTS], "needs 3 values in each row"),
        (from_matrix, [SQUARE, "AB"], "2 labels"),
        (from_matrix, [SQUARE, "ABA"], "'A' appears 2 times"),
        (from_matrix, [np.array([[0, np.inf], [np.inf, 0]])], "Row 1, column 2: 'inf' is not a finite number"),
        (from_matrix, [[[0, 10**5000], [1, 0]]], "too long"),
        (from_matrix, [FRAME.set_axis(list("ABD"))], "do not match its index"),
        (from_matrix, [None], "takes rows"),
        (from_matrix, [[]], "at least 2"),
        (from_condensed, [[1, 2]], "not 2"),
        (from_condensed, [np.array([1, np.nan, 2])], "'A' and 'C' is missing"),
        (from_condensed, [[1, -2, 2]], "negative"),
        (from_condensed, [np.array(SQUARE)], "from_matrix"),
        (from_pairs, [[("A", "B")]], "triples"),
        (from_pairs, [[]], "at least 2"),
        (from_pairs, [[("A", "B", 1), ("A", "B", 2)]], "Pair 2: .* given twice"),
    ],
)
def test_refusals_name_the_cause(read, arguments, message):
    with pytest.raises(InputError, match=message):
        read(*arguments)


def test_a_mistyped_column_of_labels_is_not_taken_letter_by_letter():
    frame = pd.DataFrame({"Name": list("wxyz"), "v": [1, 2, 5, 9]})
    assert from_points(frame, labels="name").labels == tuple("wxyz")
    with pytest.raises(InputError, match="no column 'names'"):
        from_points(frame, labels="names")
