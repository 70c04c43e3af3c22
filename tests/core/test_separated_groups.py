"""Ties inside a well-separated group do not slow a verdict on the cut around it, and never change it."""

from fractions import Fraction
from itertools import combinations, product
from math import inf
from random import Random

import pytest

from tests.core.test_against_oracle import LETTERS, check_cut, condensed_case
from tests.oracle import Oracle
from tutorial_engine import Problem, from_points
from tutorial_engine.core.linkages import LINKAGES
from tutorial_engine.core.setting import Where
from tutorial_engine.search import clock
from tutorial_engine.search.histories import first_pair, follow
from tutorial_engine.search.pairs import Solver
from tutorial_engine.search.sealing import Sealing
from tutorial_engine.search.verdicts import Deciding

each_linkage = pytest.mark.parametrize("linkage", LINKAGES)


@pytest.fixture(autouse=True)
def little_memory(monkeypatch):
    """A search that lists the idle ties then fails at once, on any machine."""
    monkeypatch.setattr(clock, "MAX_BYTES", 3_000_000)


def groups(linkage, metric="euclidean", **rows):
    points = {f"{name}{i}": row for name, members in rows.items() for i, row in enumerate(members)}
    return Problem(from_points(points, metric=metric), linkage)


def by_group(cut):
    """Each partition as the letters of its clusters' groups, and their sizes."""
    assert cut.exhaustive
    return [
        [("".join(sorted({label[0] for label in cluster})), len(cluster)) for cluster in partition]
        for partition in cut.partitions
    ]


def grid(x):
    return [[x + i, j] for i, j in product(range(4), repeat=2)]


def ratings(count, low, seed):
    random = Random(seed)
    return [[low + random.randint(0, 1) for _ in range(6)] for _ in range(count)]


@each_linkage
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ([[i] for i in range(1, 26)], [[1000]]),
        ([[i] for i in range(1, 26)], [[80]]),
        (grid(0), grid(40)),
        ([[0, 0]] * 15, [[3, 4]] * 15),
        (ratings(40, 1, seed=0), ratings(30, 4, seed=1)),
        (ratings(80, 1, seed=2), ratings(8, 4, seed=3)),
    ],
    ids=["a run and an outlier", "a nearer outlier", "grids", "repeated rows", "two camps", "unequal camps"],
)
def test_two_separate_groups(linkage, a, b):
    problem = groups(linkage, a=a, b=b)
    assert by_group(problem.cut(clusters=2, budget=None)) == [[("a", len(a)), ("b", len(b))]]


@each_linkage
def test_an_audit_settles_the_separate_cut_whatever_becomes_of_the_finer_ones(linkage):
    cuts = groups(linkage, a=grid(0), b=grid(40)).audit(3, list_all=False, budget=None).cuts
    assert [cut.verdict for cut in cuts] == ["unique", "unique", "not unique"]


@each_linkage
def test_three_camps_that_differ_on_half_of_the_questions(linkage):
    half = [[*row[:3], *(answer + 3 for answer in row[3:])] for row in ratings(40, 1, seed=2)]
    cut = groups(linkage, a=ratings(40, 1, seed=0), b=ratings(40, 4, seed=1), c=half).cut(clusters=3, budget=None)
    assert by_group(cut) == [[("a", 40), ("b", 40), ("c", 40)]]


@each_linkage
def test_a_height_in_the_gap(linkage):
    cut = groups(linkage, a=grid(0), b=grid(100), c=grid(200)).cut(height=20, budget=None)
    assert by_group(cut) == [[("a", 16), ("b", 16), ("c", 16)]]


@each_linkage
def test_a_height_above_everything(linkage):
    assert by_group(groups(linkage, a=grid(0), b=grid(4)).cut(height=50, budget=None)) == [[("ab", 32)]]


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "centroid", "ward"])
def test_a_real_tie_between_groups_that_are_full_of_idle_ties(linkage):
    cut = groups(linkage, a=grid(0), b=grid(100), c=grid(200)).cut(clusters=2, budget=None)
    assert by_group(cut) == [[("ab", 32), ("c", 16)], [("a", 16), ("bc", 32)]]


@pytest.mark.parametrize("linkage", ["complete", "average", "weighted", "ward"])
def test_one_tied_group_beside_objects_with_no_gap_around_them(linkage):
    spread = [[1000 + x, 0] for x in (0, 2, 7, 16, 30, 49, 110, 300)]
    cut = groups(linkage, a=[[i, 0] for i in range(25)], b=spread).cut(clusters=3, budget=None)
    assert by_group(cut) == [[("a", 25), ("b", 7), ("b", 1)]]


@each_linkage
def test_repeated_rows_are_counted_without_listing_them(linkage):
    count = groups(linkage, a=[[0]] * 12, b=[[7]]).count(budget=None)
    assert (count.dendrograms, count.exact) == (13_749_310_575, True)  # 21 × 19 × ... × 1


def beside_a_line(line, inside, to_h=None):
    """A to D lie on a line. E, F and G are a tied group far from it, perhaps with a neighbour H."""
    known = {pair: abs(line[pair[0]] - line[pair[1]]) for pair in combinations("ABCD", 2)}
    known |= dict(zip(combinations("EFG", 2), inside, strict=True))
    known |= {(member, "H"): value for member, value in zip("EFG", to_h or (), strict=False)}
    n = 8 if to_h else 7
    return condensed_case([Fraction(known.get(pair, 900)) for pair in combinations(LETTERS[:n], 2)], n)


@pytest.mark.parametrize(
    ("linkage", "case", "possible"),
    [
        # The first history completes EFG before the cut, but one that merges A with C does not.
        ("complete", beside_a_line({"C": 0, "A": 20, "B": 40, "D": 60}, [30, 30, 30]), 4),
        # In the first history the cut comes before EFG can meet H. In others it does not, and then EFG's tree matters.
        ("weighted", beside_a_line({"A": 0, "B": 20, "C": 40, "D": 60}, [4, 4, 8], to_h=[24, 24, 38]), 4),
    ],
)
def test_a_group_that_is_sealed_in_one_history_but_not_in_all(linkage, case, possible):
    data, squares = case
    oracle = Oracle(squares, linkage)
    assert len(oracle.cuts_at(4)) == possible
    check_cut(Problem(data, linkage).cut(clusters=4), oracle.cuts_at(4), oracle, clusters=4)


def test_a_seal_that_settles_one_cut_of_an_audit_does_not_settle_the_next():
    data, squares = beside_a_line({"A": 0, "B": 20, "C": 40, "D": 60}, [4, 4, 8], to_h=[24, 24, 38])
    oracle = Oracle(squares, "weighted")
    # Only these two, so that no witness for another cut can stumble on the answer.
    solver, places = Solver(Problem(data, "weighted").setting), [Where(4, None), Where(6, None)]
    for cut in Deciding(solver, places, list_all=True, sharpen=False).cuts():
        check_cut(cut, oracle.cuts_at(cut.clusters), oracle, clusters=cut.clusters)


@each_linkage
def test_groups_that_are_barely_separate_or_not_quite(linkage):
    random = Random(0)
    for _ in range(20):
        home, gap = [random.randrange(3) for _ in range(7)], random.choice([2, 3, 4, 6])
        pairs = combinations(home, 2)
        data, squares = condensed_case(
            [random.randint(1, 3) if a == b else gap + random.randint(0, 4) for a, b in pairs], 7
        )
        problem, oracle = Problem(data, linkage), Oracle(squares, linkage)
        for k, cut in enumerate(problem.audit(4).cuts, 1):
            check_cut(cut, oracle.cuts_at(k), oracle, clusters=k)
        check_cut(problem.cut(height=3), oracle.cuts_at_height(3), oracle, height=3)


def test_a_gap_that_seals_other_linkages_is_too_narrow_for_those_with_centres():
    for linkage in ("centroid", "median"):
        cut = Problem(from_points([(0, 9), (0, 19), (-5, 0), (5, 0)]), linkage).cut(clusters=2)
        assert cut.partitions == ((("A", "B"), ("C", "D")), (("A", "C", "D"), ("B",)))
    data, squares = condensed_case([3, 3, 4, 3, 5.25, 2, 4, 4, 4.25, 4, 3, 5.25, 3, 4.25, 4.25], 6)
    oracle = Oracle(squares, "ward")
    assert len(oracle.cuts_at(2)) == 2
    check_cut(Problem(data, "ward").cut(clusters=2), oracle.cuts_at(2), oracle, clusters=2)


def blocks(sizes, inside, across):
    """Groups whose members are all equally far apart. `across` gives the distance between two of the groups."""
    home = [group for group, size in enumerate(sizes) for _ in range(size)]
    return condensed_case([inside if a == b else Fraction(across(a, b)) for a, b in combinations(home, 2)], len(home))


@pytest.mark.parametrize(("linkage", "possible"), [("centroid", 2), ("median", 2)])
def test_centres_can_come_nearer_than_half_the_width_of_a_group_allows(linkage, possible):
    data, squares = blocks([2, 3, 3], 4, lambda a, b: 9 if a == 0 else 5)
    oracle = Oracle(squares, linkage)
    assert len(oracle.cuts_at(3)) == possible
    check_cut(Problem(data, linkage).cut(clusters=3), oracle.cuts_at(3), oracle, clusters=3)


def seal_on_two_clusters(data, linkage, tolerance=0):
    solver = Solver(Problem(data, linkage, tolerance=tolerance).setting)
    seal = Sealing(follow(solver, first_pair)).seal(Where(2, None))
    return "none" if len(seal.steps) < len(data) - 2 else "partition" if seal.floor == -inf else "groups"


# Inside a group, D = 4. For three objects, M = 32/3 and S = 8√2. The method page has the inequalities.
@pytest.mark.parametrize(
    ("linkage", "sizes", "tolerance", "fails", "holds", "before", "after"),
    [
        *[
            (name, [3, 3], 0, "4", "4.01", "none", "partition")
            for name in ("single", "complete", "average", "weighted")
        ],
        ("complete", [3, 3], 1, "5", "5.01", "none", "partition"),
        ("centroid", [3, 3], 0, "5.65", "5.66", "none", "partition"),  # D² < L² - D²
        ("median", [3, 3], 0, "5.65", "5.66", "none", "partition"),
        ("ward", [3, 3], 0, "4.75", "4.76", "none", "groups"),  # 2S < L²
        ("ward", [3, 3], 0, "6.11", "6.12", "groups", "partition"),  # 2M < C
        ("ward", [3, 1], 0, "6.21", "6.22", "groups", "partition"),  # 2S < sC
    ],
)
def test_each_inequality_seals_from_its_boundary_on(linkage, sizes, tolerance, fails, holds, before, after):
    for distance, expected in ((fails, before), (holds, after)):
        data, squares = blocks(sizes, 4, lambda a, b, distance=distance: distance)
        assert seal_on_two_clusters(data, linkage, tolerance) == expected
        oracle = Oracle(squares, linkage, absolute=tolerance)
        check_cut(Problem(data, linkage, tolerance=tolerance).cut(clusters=2), oracle.cuts_at(2), oracle, clusters=2)


@pytest.mark.parametrize(("x", "expected"), [(2.54, "none"), (2.55, "partition")])
def test_the_gap_between_points_seals_from_its_boundary_on(x, expected):
    """Along the line through the centroids the gap is (x² - 1)/√(x² + 1), which passes D = 2 at x = 2.542."""
    data = from_points([(0, 0), (0, 1), (0, 2), (x, 1), (x, 2), (x, 3)])
    assert seal_on_two_clusters(data, "centroid") == expected
