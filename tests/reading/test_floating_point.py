"""Within their precision, computed values tie just where the exact values behind them do."""

import io
from fractions import Fraction
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from tutorial_engine import from_condensed, from_matrix, from_pairs, from_points, read_text
from tutorial_engine.core.errors import InputError

WHOLE = np.random.default_rng(1).integers(40, 50, (20, 3))
COMPUTED = pdist(WHOLE / 10)


def saved(matrix, style):
    text = io.StringIO()
    np.savetxt(text, matrix, fmt=style, delimiter=",")
    return text.getvalue()


READERS = {
    "condensed": lambda: from_condensed(COMPUTED),
    "square": lambda: from_matrix(squareform(COMPUTED)),
    "float32": lambda: from_condensed(pdist(WHOLE / 10).astype("float32")),
    "pairs": lambda: from_pairs(dict(zip(combinations("ABCDEFGHIJKLMNOPQRST", 2), COMPUTED, strict=True))),
    "15 digits": lambda: read_text(saved(squareform(COMPUTED), "%.15g")),
    "17 digits": lambda: read_text(saved(squareform(COMPUTED), "%.17g")),
    "19 digits": lambda: read_text(saved(squareform(COMPUTED), "%.18e")),
    "points": lambda: from_points(WHOLE / 12),
    "far points": lambda: from_points(WHOLE / 12 + 100),
    "float32 points": lambda: from_points((WHOLE / 12).astype("float32")),
    "squared": lambda: from_points(WHOLE / 12, metric="sqeuclidean"),
}


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_ties_are_those_of_the_exact_data(read):
    data = read()
    pairs = sorted(
        zip((data[pair] for pair in combinations(data.row_labels, 2)), pdist(WHOLE, "sqeuclidean"), strict=True)
    )
    for (low, true_low), (high, true_high) in pairwise(pairs):
        assert (high <= data.precision.limit(low)) == (true_low == true_high)


@pytest.mark.parametrize("values", [[1.1, 2, 0.25], np.array([1.1, 2, 0.25], "float32"), [123456789012345.0, 1, 2]])
def test_typed_values_stay_exact(values):
    data = from_condensed(values)
    assert (data["A", "B"], bool(data.tolerance), data.notes) == (Fraction(str(values[0])), False, ())


def test_noise_is_forgiven_in_any_row_order():
    matrix = np.array([[2e-16, 0.1 + 0.2, 1], [0.3, 0, -1e-16], [1, 0, -2e-16]])
    for order in map(list, permutations(range(3))):
        data = from_matrix(matrix[order][:, order], ["ABC"[i] for i in order])
        assert (data["A", "B"], data["B", "C"]) == (Fraction(3, 10), 0)
        assert data.precision.limit(data["B", "C"]) > 2e-16


def test_more_than_noise_is_not():
    with pytest.raises(InputError, match="not symmetric"):
        from_matrix([[0, 1 / 3], [1 / 3 + 1e-4, 0]])
