"""What the worker calls. Arguments and results cross as JSON text, so a reader's text is never run as code."""

import json
from collections.abc import Iterable, Iterator

from tutorial_engine import InputError, OutOfBudget
from tutorial_engine.classroom.checking.work import check_work
from tutorial_engine.core.labels import printable
from tutorial_engine.present.explain.advice import PLAYGROUND, STOPPED
from tutorial_engine.present.formats.html import to_html
from tutorial_engine.present.formats.json_data import Json
from tutorial_engine.request import as_settings

from .answer import BRIEF_SECONDS, Reply, Teller
from .files import opened
from .settings import asked_in, check_points, layout_of
from .table import table


class Session:
    def __init__(self, tell: Teller, brief: float | None = BRIEF_SECONDS) -> None:
        self._tell, self._brief = tell, brief
        self._latest: tuple[str, Reply] | None = None

    def answer(self, settings: str) -> Iterator[str]:
        """The updates to the page. The worker drops the rest as soon as there are newer settings."""
        self._tell("Reading the data.")
        controls, layout = json.loads(settings), None
        try:
            layout = layout_of(controls)
            yield json.dumps({"table": table(layout)})
            check_points(controls)
            answer = Reply(*asked_in(controls, layout), self._tell, self._brief)
            self._latest = settings, answer
            yield from map(json.dumps, [answer.task()] if controls.get("question") else answer.updates())
        except InputError as error:
            yield json.dumps(_refusal(error) if layout else _refusal(error) | {"table": None})

    def open(self, contents: Iterable[int], sheet: str = "", encoding: str = "") -> Iterator[str]:
        """The text in a file. `sheet` is the number that a choice gave."""
        self._tell("Opening the file.")
        try:
            yield json.dumps(opened(bytes(contents), int(sheet) if sheet else None, encoding.strip()))
        except InputError as error:
            yield json.dumps(_refusal(error))

    def state(self, settings: str, path: str) -> str:
        """One state of the stepper."""
        return json.dumps(self._answer_to(settings).stepper.state(path))

    def check(self, settings: str, work: str) -> str:
        """The finding on a reader's merges as `html`, or else an `error`."""
        try:
            answer = self._answer_to(settings)
        except InputError:
            return json.dumps({"error": "The data or the settings need a change first."})
        try:
            with answer.problem.limited(answer.request.seconds):
                check = check_work(answer.problem, work)
                return json.dumps({"html": to_html(check.blocks), "valid": check.valid})
        except InputError as error:
            return json.dumps({"error": printable(error.cause)})
        except OutOfBudget as error:
            return json.dumps({"error": f"{STOPPED[error.reason]}. {PLAYGROUND.advice(error.reason)}"})

    def _answer_to(self, settings: str) -> Reply:
        """Python may have been restarted since the page got its answer."""
        if not self._latest or self._latest[0] != settings:
            controls = json.loads(settings)
            self._latest = settings, Reply(*asked_in(controls, layout_of(controls)), self._tell, self._brief)
        return self._latest[1]


def _refusal(error: InputError) -> Json:
    """The cause, the control that holds it, and a button for each choice that would settle it."""
    return {
        "error": printable(error.cause),
        "control": error.blamed,
        "choices": [
            {"meaning": printable(choice.meaning), "settings": as_settings(choice)} for choice in error.choices
        ],
    }
