"""The students' sheets and the instructor's key, in Markdown or LaTeX, and the data files that go with the key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...present.explain.branches import MAX_BRANCHES_WORKED, distinct_results
from ...present.explain.document import (
    Block,
    Bullets,
    Code,
    Columns,
    Figure,
    Heading,
    OnOnePage,
    Paper,
    Span,
    Strong,
    Table,
    flattened,
    say,
)
from ...present.explain.numbers import Numbers
from ...present.explain.trees import side_by_side
from ...present.explain.worked import heights_of, merge_sequence
from ...present.formats.csv_data import write_csv
from ...present.formats.latex import HANDOUT, to_latex
from ...present.formats.markdown import to_markdown
from ...version import __version__
from .exercise import Exercise, Versions
from .question import spelled

_MAX_OBJECTS_IN_A_COLUMN = 6
_INSTRUCTIONS = (
    "At a tie, any pair at the minimum is eligible to merge, so a problem can have more than one valid answer. "
    "Give any one. A history is one valid order of all the merges. "
    "Two dendrograms are the same if they hold the same clusters. "
    "A cut at a height includes a merge exactly at that height. "
    "Write a partition like PQ | R, and a number exactly or to two decimals. Round only at the end."
)


def sheet_and_key(format: str, title: str, versions: Versions, command: str) -> tuple[str, str]:
    """`command` makes them both again."""
    sheets, key = _sheets(title, versions), _key(title, versions, command)
    if format == "latex":
        return to_latex(sheets, HANDOUT + "\\small\n"), to_latex(key, HANDOUT + "\\footnotesize\n")
    return to_markdown(sheets), to_markdown(key)


def data_files(versions: Versions) -> Iterator[tuple[str, bytes]]:
    """The data of each version's first problem, with the rows as on the sheet, so that `check` can mark it."""
    for version, (first, *_) in enumerate(versions, 1):
        data = first.problem.data
        yield f"version-{version}.csv", write_csv(replace(data, row_labels=data.labels)).encode()


def _follows_on(exercise: Exercise, first: Exercise) -> bool:
    return exercise is not first and exercise.problem is first.problem


def _sheets(title: str, versions: Versions) -> Iterator[Paper]:
    """These hold nothing that says how they were made, since that would make the key too."""
    for version, exercises in enumerate(versions, 1):
        heading = f"{title}, version {version}" if versions[1:] else title
        problems = [OnOnePage(_asked(exercise, exercises[0])) for exercise in exercises]
        yield Paper(heading, [say("Name: " + "_" * 36), say(_INSTRUCTIONS)], problems, two_columns=True)


def _asked(exercise: Exercise, first: Exercise) -> list[Block]:
    heading = Heading(f"Problem {exercise.number}")
    if _follows_on(exercise, first):
        return [heading, say("Use the same data and linkage."), *exercise.marking.prompt]
    return [heading, *exercise.given, *exercise.prompt]


def _key(title: str, versions: Versions, command: str) -> Iterator[Paper]:
    """Every version's answers come first, for marking, and then the one worked solution, to hand back."""
    opening: list[Block] = [
        say(f"Keep this from students. To make it all again with release {__version__}, run:"),
        Code(command),
        say("Each history answers problem 1. To mark that, run the version's command in the data folder."),
    ]
    answers = [block for version, exercises in enumerate(versions, 1) for block in _answers(version, exercises)]
    yield Paper(f"{title}: key", opening, answers, two_columns=True)
    worked = versions[0]
    # Two columns halve the paper, but large matrices and Ward's long updates need the full width.
    narrow = all(len(e.problem.data) <= _MAX_OBJECTS_IN_A_COLUMN and e.problem.linkage != "ward" for e in worked)
    solutions = [block for exercise in worked for block in _solved(exercise, worked[0])]
    yield Paper(f"{title}: solutions to version 1", [], solutions, narrow)


def _answers(version: int, exercises: Sequence[Exercise]) -> list[Block]:
    """A row for each history of problem 1, with the cuts that follow from it. Then its trees, and the other answers."""
    standard, *others = exercises
    problem, histories = standard.problem, standard.histories
    cuts = [each for each in others if _follows_on(each, standard) and each.question.ask == "partition"]
    numbers, rows = Numbers(heights_of(histories)), []
    for number, history in enumerate(histories, 1):
        row: list[Span] = [Strong(f"History {number}:"), " ", merge_sequence(history, numbers), "."]
        for cut in cuts:
            row += [f" Problem {cut.number}: ", spelled(history.cut(**cut.question.where)), "."]
        rows.append(row)
    metric = "" if problem.data.metric in (None, "euclidean") else f" --metric {problem.data.metric}"
    answers: list[Block] = [
        Heading(f"Version {version}"),
        *([say(standard.origin)] if standard.origin else []),
        Code(f'tutorial-engine check version-{version}.csv --linkage {problem.linkage}{metric} --work "MERGES"'),
        Bullets(rows),
        _trees(standard),
    ]
    rest = [say(Strong(f"Problem {each.number}:"), " ", each.marking.key()) for each in others if each not in cuts]
    return [OnOnePage(answers), *rest] if len(histories) <= MAX_BRANCHES_WORKED else [*answers, *rest]


def _trees(exercise: Exercise) -> Block:
    """Each different tree and cut, under the number of the first history that gives it."""
    histories, where = exercise.histories, exercise.question.where
    titled = [(f"History {histories.index(each) + 1}", each) for each in distinct_results(histories, **where)]
    return Columns([[Figure("dendrogram", layout)] for layout in side_by_side(titled, **where)])


def _solved(exercise: Exercise, first: Exercise) -> list[Block]:
    """To save paper, no matrix repeats the updates. The distances between points are new, so they stay."""
    blocks = _asked(exercise, first)
    if exercise is not first:
        blocks += exercise.marking.explanation()
    if _follows_on(exercise, first) or not (working := exercise.working()):
        return blocks
    for block in flattened(working):
        if isinstance(block, Heading):
            blocks.append(say(Strong(f"{block.line}.")))
        elif not isinstance(block, Table | Figure) or (block.name == "matrix-1" and exercise.problem.data.points):
            blocks.append(block)
    return [*blocks, _trees(exercise)]
