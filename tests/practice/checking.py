"""The oracle's view of a practice problem, worked out from its data alone."""

import tomllib
from fractions import Fraction
from functools import reduce
from itertools import combinations, pairwise

from publishing.practice import stored_exercise
from tests.building import ROOT
from tests.oracle import EQUAL, Oracle
from tutorial_engine.classroom.practice.sets import fresh_exercises


def oracle_for(problem):
    data = problem.data
    if data.points:
        squares = [[sum((x - y) ** 2 for x, y in zip(p, q, strict=True)) for q in data.points] for p in data.points]
    else:
        squares = [[data[a, b].fraction ** 2 for b in data.labels] for a in data.labels]
    return Oracle(squares, problem.linkage)


def letters(cluster):
    return "".join(chr(ord("A") + i) for i in cluster)


def choices_after(oracle, made):
    """The clusters that can form next, once these have formed."""
    return {sequence[len(made)] for sequence in oracle.sequences() if sequence[: len(made)] == made}


def paired(left, right):
    return left, right


def overlap(clusters):
    return any(set(x) & set(y) for x, y in combinations(clusters, 2))


def oracle_kind(oracle):
    first = choices_after(oracle, ())
    if len(oracle.histories) == 1:
        return "no-tie"
    if len(first) == 1:
        return "after-update"
    if len(oracle.cuts_at(2)) > 1:
        return "diverging"
    return "overlapping" if overlap(first) else "disjoint"


def is_true(oracle, statement):
    topic, _, given = statement.partition(" ")
    forms = [given in map(letters, sequence) for sequence in oracle.sequences()]
    heights = [[height for _, height, _ in history] for history in oracle.histories]
    return {
        "forced-start": lambda: len(choices_after(oracle, ())) == 1,
        "histories": lambda: len(oracle.histories) == int(given),
        "one-dendrogram": lambda: len(oracle.dendrograms()) == 1,
        "same-heights": lambda: len({tuple(sorted(round(float(h), 9) for h in each)) for each in heights}) == 1,
        "unique-cut": lambda: len(oracle.cuts_at(int(given))) == 1,
        "unique-height-cut": lambda: len(oracle.cuts_at_height(Fraction(given))) == 1,
        "can-form": lambda: any(forms),
        "always-forms": lambda: all(forms),
        "inversion": lambda: any(before - after > EQUAL for each in heights for before, after in pairwise(each)),
    }[topic]()


def valid_answers(exercise):
    """Numbers to nine decimals, partitions as text, or the numerals of the true statements."""
    oracle, question = oracle_for(exercise.problem), exercise.question
    made = exercise.problem.history().merges[: question.step]
    formed = tuple(tuple(ord(label) - ord("A") for label in merge.cluster) for merge in made)
    match question.ask:
        case "height":
            return {round(float(history[question.step - 1][1]), 9) for history in oracle.histories}
        case "eligible":
            return {len(choices_after(oracle, formed[:-1]))}
        case "update":
            trees = {label: i for i, label in enumerate(exercise.problem.data.labels)}
            for merge in made:
                trees["".join(merge.cluster)] = tuple(trees["".join(part)] for part in merge.pair)
            return {round(float(oracle.distance(trees[letters(formed[-1])], trees[question.to])), 9)}
        case "between":
            x, y = ([ord(label) - ord("A") for label in cluster] for cluster in question.pair)
            return {round(float(oracle.distance(reduce(paired, x), reduce(paired, y))), 9)}
        case "join":
            both = {ord(label) - ord("A") for label in question.pair}
            joins = (next(height for cluster, height, _ in each if both <= set(cluster)) for each in oracle.histories)
            return {round(float(height), 9) for height in joins}
        case "partition":
            height = question.height and Fraction(str(question.height))
            cuts = oracle.cuts_at(question.clusters) if question.clusters else oracle.cuts_at_height(height)
            return {" | ".join(map(letters, cut)) for cut in cuts}
    numerals = zip(("I", "II", "III"), question.statements, strict=True)
    return {frozenset(numeral for numeral, statement in numerals if is_true(oracle, statement))}


def meaning(exercise, answer):
    if exercise.question.ask == "statements":
        return frozenset(answer.text.replace(",", "").split()) & {"I", "II", "III"}
    return answer.key if isinstance(answer.key, str) else round(answer.key, 9)


def check_marking(exercise):
    if exercise.question.ask == "merges":
        formed = {tuple("".join(merge.cluster) for merge in history.merges) for history in exercise.histories}
        assert formed == {tuple(map(letters, each)) for each in oracle_for(exercise.problem).sequences()}
        return
    valid, marking = valid_answers(exercise), exercise.marking
    assert {meaning(exercise, answer) for answer in marking.right} == valid
    assert not {meaning(exercise, answer) for answer in marking.wrong} & valid


def stored_exercises():
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in (ROOT / "examples/practice").glob("*.toml")]
    exercises = [stored_exercise(**fields) for file in files for fields in file.get("problem", [])]
    return sorted(exercises, key=lambda exercise: exercise.number)


def generated(seed, count, linkage=None, kind=None, *, on_paper=False):
    return fresh_exercises(seed, count, linkage, None, kind, on_paper=on_paper)
