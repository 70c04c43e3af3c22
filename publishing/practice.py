"""The practice page's part of the build: `@{show practice GROUP}` shows examples/practice/GROUP.toml."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from markdown import markdown
from markupsafe import Markup

from tutorial_engine import Problem
from tutorial_engine.classroom.practice.data import lettered_matrix, lettered_points
from tutorial_engine.classroom.practice.exercise import Exercise
from tutorial_engine.classroom.practice.question import LETTERS, Answer, Marking, Question
from tutorial_engine.classroom.practice.statements import Statement, statements_marking
from tutorial_engine.present.drawing.scatter import scatter
from tutorial_engine.present.explain.document import Block, Bullets, Columns, Heading, Span, Strong, plain, say
from tutorial_engine.present.formats.html import HtmlWriter, figure_html, line_html, to_html
from tutorial_engine.site.directive import Directive, DirectiveError, Page
from tutorial_engine.site.extension import TutorialEngineExtension
from tutorial_engine.site.views import VIEWS

from .templating import render

Card = dict[str, object]
"""One problem, worked out for the template. `given`, `prompt` and `solution` are HTML."""
_OPTIONS = {
    "singles": ("I only", "II only", "III only", "I, II and III"),
    "pairs": ("None", "I and II only", "I and III only", "II and III only"),
}
_NOT_GIVEN = Answer(8, "The answer is not given by (A) to (D)", "The answer is among (A) to (D). Try again.")


def practice_view(folder: Path, directive: Directive) -> str:
    path = folder / f"{directive.argument('a group of problems')}.toml"
    if not path.is_file():
        raise DirectiveError(f"There is no file examples/practice/{path.name}.")
    text = path.read_text(encoding="utf-8")
    concepts = tomllib.loads(text).get("concept", [])
    cards = [_card(concept["number"], concept_marking(concept), concept_example(concept)) for concept in concepts]
    return render("practice.html", problems=[*_calculations(text), *cards])


@cache
def _calculations(text: str) -> list[Card]:
    cards = []
    for fields in tomllib.loads(text).get("problem", []):
        try:
            exercise = stored_exercise(**fields)
            cards.append(_card(exercise.number, exercise.marking, exercise.working(), exercise))
        except (ValueError, TypeError, LookupError) as error:
            raise DirectiveError(f"Problem {fields.get('number')}: {error}") from None
    return cards


def stored_exercise(number: int, linkage: str, matrix: Any = None, points: Any = None, **asked: Any) -> Exercise:
    """A file holds the data and the fields of a `Question`, and never an answer."""
    data = lettered_points(points) if points else lettered_matrix(matrix)
    return Exercise(number, Problem(data, linkage), Question(**asked))


def _card(number: int, marking: Marking, working: Sequence[Block], exercise: Exercise | None = None) -> Card:
    """A conceptual problem has no exercise, and so no data."""
    numbers = count(1)

    def anchor(name: str) -> str:
        """A table needs an anchor to get its copy buttons. Branches repeat a name, so a number follows it."""
        return f"problem-{number}-{name or 'figure'}-{next(numbers)}"

    given, typed = "", ""
    if exercise:
        given = to_html(exercise.given, anchor)
        if exercise.problem.data.points:
            given += figure_html(scatter(exercise.problem.data))
        if exercise.question.form == "typed":
            typed = {"partition": "partition", "eligible": "count"}.get(exercise.question.ask, "number")
    if not typed and len(marking.options) < len(LETTERS):
        raise DirectiveError('Mistakes give too few wrong options here. Use form = "typed".')
    letters = {} if typed else dict(zip(marking.options, LETTERS, strict=True))
    solution = [*marking.explanation(letters), *_wrong_options(marking, letters), *working]
    return {
        "number": number,
        "given": given,
        "prompt": to_html(exercise.prompt if exercise else marking.prompt, anchor),
        "options": {letter: plain(answer.text) for answer, letter in letters.items()},
        "typed": typed,
        "marks": _marks(marking, letters),
        # The page's script typesets a solution when it is unfolded. Typesetting them all would delay the page.
        "solution": HtmlWriter(anchor, "data-tex-folded").blocks(solution),
    }


def _wrong_options(marking: Marking, letters: Mapping[Answer, str]) -> list[Block]:
    """The mistake behind each. The reasons for three statements already cover theirs."""
    wrong = defaultdict[Span, list[str]](list)
    for answer, letter in letters.items():
        if answer not in marking.right and not marking.reasons:
            wrong[answer.feedback].append(f"({letter})")
    mistakes = Bullets([[Strong(", ".join(options)), " ", feedback] for feedback, options in wrong.items()])
    return [Heading("The wrong options"), mistakes] if wrong else []


def _marks(marking: Marking, letters: Mapping[Answer, str]) -> list[dict[str, object]]:
    """Each piece of feedback, as HTML, with the answers that earn it."""
    groups: dict[tuple[bool, str], list[float | str]] = defaultdict(list)
    for answer in letters or (*marking.right, *marking.wrong):
        key = plain(answer.text) if letters else answer.key
        groups[answer in marking.right, line_html(marking.feedback(answer))].append(key)
    return [{"right": valid, "feedback": text, "answers": keys} for (valid, text), keys in groups.items()]


def concept_marking(concept: dict[str, Any]) -> Marking:
    """A problem in the manner of Exam SRM. Its reasons hold directives, so the build checks them.

    The exam lists four of the eight possible answers, and its fifth option stands for the rest.
    """
    extensions = [TutorialEngineExtension(Page(example_id=concept["example"]))]
    statements = []
    for fields in concept["statements"]:
        reason = Markup(markdown(fields["because"], extensions=extensions)).striptags()
        statements.append(Statement(fields["text"], fields["true"], reason))
    marking, listed = statements_marking(statements), _OPTIONS[concept["options"]]
    [truth], wrong = marking.right, [answer for answer in marking.wrong if answer.text in listed]
    right = replace(truth, feedback=f"{truth.text}. The solution gives the reason for each statement.")
    if truth.text in listed:
        wrong.append(_NOT_GIVEN)
    else:
        right = replace(_NOT_GIVEN, feedback=right.feedback)
    return Marking([say(concept["setting"]), *marking.prompt], [right], wrong, marking.reasons)


def concept_example(concept: dict[str, Any]) -> list[Block]:
    directives = [Directive(view.split(), Page(example_id=concept["example"])) for view in concept["show"]]
    views = [VIEWS[directive.name](directive) for directive in directives]
    return [Heading("Example"), Columns([view for view in views if not isinstance(view, str)])]
