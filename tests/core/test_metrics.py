"""Every metric against SciPy's pdist."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from tutorial_engine import from_points
from tutorial_engine.core.errors import InputError
from tutorial_engine.core.exact import Exact
from tutorial_engine.core.metrics import METRICS, from_coordinates

RANDOM = np.random.default_rng(7)
DATA = {
    "tied": RANDOM.integers(-9, 9, (12, 5)) / 10,
    "counts": RANDOM.integers(0, 4, (12, 8)),
    "long decimals": RANDOM.normal(size=(8, 4)),
    "large": RANDOM.integers(0, 10**9, (8, 3)).astype(float),
}
SETTINGS = [(metric, False) for metric in METRICS]
SETTINGS += [(metric, True) for metric in ("euclidean", "sqeuclidean", "manhattan", "chebyshev")]


@pytest.mark.parametrize("points", DATA.values(), ids=DATA)
@pytest.mark.parametrize(("metric", "standardize"), SETTINGS)
def test_against_scipy(points, metric, standardize):
    labels = [f"P{len(points) - row}" for row in range(len(points))]
    data = from_coordinates(labels, points.tolist(), metric, standardize=standardize)
    scaled = points / points.std(axis=0, ddof=1) if standardize else points
    expected = pdist(scaled, metric.replace("manhattan", "cityblock"))
    assert [float(data[pair]) for pair in combinations(labels, 2)] == pytest.approx(expected, rel=1e-11, abs=1e-14)

    exact = [data.exact(i, j) for i in range(len(data)) for j in range(i)]
    table = data.measure.estimates(lambda: None)
    estimates = table[np.tril_indices(len(data), -1)].tolist()
    assert (table == table.T).all() and not table.diagonal().any()
    assert estimates == pytest.approx(list(map(float, exact)), rel=2e-15, abs=data.measure.error)
    assert data.measure.error <= 1e-9 * max(estimates)
    if data.measure.faithful:
        assert len(set(exact)) == len(set(estimates)) == len(set(zip(exact, estimates, strict=True)))


@pytest.mark.parametrize(("metric", "standardize"), SETTINGS)
@pytest.mark.parametrize("offset", [0, 51.5, 1e7, [0, 1e7] * 35])
def test_estimates_keep_within_their_error_where_digits_cancel(metric, standardize, offset):
    """70 rows fill more than one tile."""
    rows = np.random.default_rng(1).normal(size=(70, 3)) / 1000 + np.reshape(offset, (-1, 1))
    data = from_coordinates([f"P{i}" for i in range(70)], rows.tolist(), metric, standardize=standardize)
    table = data.measure.estimates(lambda: None)
    for i, j in [(row, column) for row in (1, 68, 69) for column in range(row)]:
        assert table[i, j] == pytest.approx(float(data.exact(i, j)), rel=2e-15, abs=data.measure.error)


def test_numbers_that_differ_beyond_a_floats_digits():
    rows = [[10**18 + x, 10**18] for x in (1, 2, 4)]
    assert from_coordinates("ABC", rows)["A", "C"] == 3
    assert from_coordinates("ABC", rows, "correlation")["A", "C"] == 0
    assert from_coordinates("ABC", [row[:1] for row in rows], standardize=True)["A", "C"].squared() == Fraction(27, 7)


def test_values_are_exact():
    assert from_coordinates("AB", [[0.1, 0.2], [0.4, 0.6]])["A", "B"] == Fraction(1, 2)
    assert from_coordinates("AB", [[1, 1], [1.5, 1.5]])["A", "B"] == Exact.root(2) / 2
    assert from_coordinates("AB", [[1, 2, 3], [0.1, 0.2, 0.3]], "correlation")["A", "B"] == 0
    assert from_coordinates("AB", [["red", 1], ["blue", 1]], "hamming")["A", "B"] == Fraction(1, 2)
    assert from_coordinates("AB", [[1, 1, 0], [0, 1, 0]], "cosine")["A", "B"] == 1 - Exact.root(2) / 2


@pytest.mark.parametrize(
    ("metric", "rows", "expected"),
    [
        ("jaccard", [[0, 0], [0, 0]], 0),
        ("jaccard", [[1, 2, 0, 0], [-3, 1, 1, 0]], Fraction(1, 3)),
        ("braycurtis", [[0, 0], [1, 2]], 1),
        ("braycurtis", [[1, 3], [-1, -2]], 7),
        ("cosine", [[0.1, 0.2], [-1, -2]], 2),
    ],
)
def test_zero_rows_and_negative_values(metric, rows, expected):
    data = from_coordinates("AB", rows, metric)
    assert (data["A", "B"], data["A", "A"]) == (expected, 0)
    assert pdist(rows, metric) == pytest.approx([float(expected)])


@pytest.mark.parametrize(("metric", "standardize"), SETTINGS)
def test_the_extremes_of_the_range_do_not_overflow(metric, standardize):
    data = from_coordinates("ABC", [[1e50, 1e-50, 0], [-1e50, 3e-50, 1], [0, 1e50, 2]], metric, standardize=standardize)
    assert data.measure.estimates(lambda: None)[2] == pytest.approx([float(data["C", other]) for other in "ABC"])


@pytest.mark.parametrize(
    ("rows", "metric", "standardize", "message"),
    [
        ([[1, 2], [3, 3]], "correlation", False, "Row 'B' is constant"),
        ([[1, 2], [1, 3]], "euclidean", True, "Column 1 is constant"),
        ([[1, 2], [4, 3]], "correlation", True, "already standardizes"),
        ([[1, 2], [4, 3]], "hamming", True, "only counts differences"),
        ([["a"], ["b"]], "manhattan", False, "'a' is not a number"),
        ([[1, 2], [0, 0]], "cosine", False, "Row 'B' is all zeros"),
        ([[0, 0], [0, 0]], "braycurtis", False, "Rows 'A' and 'B' are both all zeros"),
        ([[1, -2], [-1, 2]], "braycurtis", False, "add up to zero in every column"),
        ([[1, 2], [4, 3]], "jaccard", True, "depends on where zero lies"),
        ([[1], [2]], "canberra", False, "Unknown metric"),
    ],
)
def test_refusals(rows, metric, standardize, message):
    with pytest.raises(InputError, match=message):
        from_points(rows, metric=metric, standardize=standardize)
