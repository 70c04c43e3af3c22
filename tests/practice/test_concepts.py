"""The conceptual problems. The build checks their examples, and these tests the reasons that hold for any data."""

import tomllib
from fractions import Fraction
from itertools import combinations, pairwise, product
from random import Random
from statistics import mean

import pytest

from publishing.practice import concept_marking, practice_view
from tests.building import ROOT
from tests.oracle import EQUAL, Oracle
from tutorial_engine.site.directive import Directive, DirectiveError, Page

TEXT = (ROOT / "examples/practice/exam-srm.toml").read_text(encoding="utf-8")


def test_numbers_and_answers_never_shift():
    answers = {}
    for concept in tomllib.loads(TEXT)["concept"]:
        marking = concept_marking(concept)
        assert len(marking.options) == 5
        answers[concept["number"]] = "ABCDE"[marking.options.index(*marking.right)]
    assert answers == dict(zip(range(58, 68), "ACADEDEBBC", strict=True))


def test_a_false_claim_stops_the_build(tmp_path):
    (tmp_path / "wrong.toml").write_text(TEXT.replace("A C < distance B C", "A C > distance B C"), encoding="utf-8")
    with pytest.raises(DirectiveError, match="The claim is false"):
        practice_view(tmp_path, Directive(["practice", "wrong"], Page()))


@pytest.mark.parametrize("seed", range(30))
def test_what_is_said_of_the_linkages_holds_on_every_branch_of_a_tie(seed):
    points = Random(seed).sample(list(product(range(4), repeat=2)), 5)
    squares = [[Fraction((x - u) ** 2 + (y - v) ** 2) for u, v in points] for x, y in points]
    single, complete, average, centroid = (
        Oracle(squares, each) for each in ("single", "complete", "average", "centroid")
    )
    assert average.distance((0, 1), ((2, 3), 4)) <= complete.distance((0, 1), ((2, 3), 4))
    firsts = [{each[0] for each in oracle.sequences()} for oracle in (single, complete, average, centroid)]
    assert firsts == [firsts[0]] * 4
    for history in [*single.histories, *complete.histories, *average.histories]:
        assert all(low - high < EQUAL for (_, low, _), (_, high, _) in pairwise(history))
    for height in (Fraction(tenths, 10) for tenths in range(10, 40, 5)):
        assert len(single.cuts_at_height(height)) == 1
        clusters = [cluster for cut in complete.cuts_at_height(height) for cluster in cut]
        assert all(squares[i][j] <= height**2 for cluster in clusters for i, j in combinations(cluster, 2))


def squared_distance_to_centroid(point, cluster):
    return sum((value - mean(column)) ** 2 for value, column in zip(point, zip(*cluster, strict=True), strict=True))


def sum_of_squares(clusters):
    return sum(squared_distance_to_centroid(point, cluster) for cluster in clusters for point in cluster)


@pytest.mark.parametrize(
    "clusters",
    [
        [[(0, 0), (0, 1)], [(2, 0), (2, 1)]],
        [[(0, 0), (2, 0)], [(0, 1), (2, 1)]],
        [[(0,), (1,), (2,), (3,)], [(9,)]],
    ],
)
def test_k_means_stays_on_either_split_of_a_rectangle_and_on_an_outlier(clusters):
    for own, other in (clusters, clusters[::-1]):
        assert all(squared_distance_to_centroid(p, own) < squared_distance_to_centroid(p, other) for p in own)


@pytest.mark.parametrize(("k", "best"), [(2, [[0, 1, 2], [3, 4, 5]]), (3, [[0, 1], [2, 3], [4, 5]])])
def test_the_best_partitions_of_six_evenly_spaced_points(k, best):
    costs = {}
    for homes in product(range(k), repeat=6):
        clusters = sorted([(x,) for x in range(6) if homes[x] == home] for home in set(homes))
        costs[str([[x for (x,) in cluster] for cluster in clusters])] = sum_of_squares(clusters)
    assert [partition for partition, cost in costs.items() if cost == min(costs.values())] == [str(best)]
