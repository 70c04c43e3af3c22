"""The answers to the commands. The command line, the playground and notebooks all print these."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from ...core.budget import OutOfBudget
from ...core.history import History
from ...core.setting import Setting
from ...core.steps import SMALL
from ...core.verdict import Audit, Count, Cut
from ...problem import Problem
from ..explain import verdicts
from ..explain.advice import BRIEFLY, COMMAND, Interface
from ..explain.branches import branch_title, branching_solution
from ..explain.document import Block, Heading, say
from ..explain.remarks import remarks, rounding_blocks
from ..explain.verdicts import MAX_LISTED
from ..explain.words import preamble
from ..explain.worked import coordinates
from . import json_data
from .csv_data import csv_notes, cut_csv
from .html import to_page
from .latex import to_latex
from .markdown import to_markdown
from .text import to_text

WRITERS: dict[str, Callable[[Sequence[Block]], str]]
WRITERS = {"text": to_text, "markdown": to_markdown, "latex": to_latex, "html": to_page}
FORMATS = (*WRITERS, "json")
_STEPS = replace(COMMAND, past_the_sample="cut --list-all goes on listing.", each_share="JSON", remark_seconds=BRIEFLY)
_MAX_OBJECTS_NESTED = 30


@dataclass(frozen=True)
class Report:
    """One answer. Its two forms are worked out on demand, since either can be large."""

    setting: Setting
    blocks: Callable[[], Sequence[Block]]
    data: Callable[[], json_data.Json]
    settled: bool = True
    """False if the budget ran out before there was an answer."""

    def json(self) -> json_data.Json:
        return json_data.setting_json(self.setting) | self.data()

    def written(self, format: str) -> str:
        if format == "json":
            # Indenting is several times slower, and would give each label of a large partition its own line.
            return json_data.dumps(self.json(), indented=len(self.setting.data) <= SMALL)
        return WRITERS[format]([*preamble(self.setting), *self.blocks()])


def steps_report(followed: History | list[History], cut: Cut | None = None) -> Report:
    """One history, or a list of branches."""
    histories = followed if isinstance(followed, list) else [followed]
    setting, where = histories[0].setting, (cut.clusters, cut.height) if cut else ()

    def blocks() -> list[Block]:
        verdict = [Heading("Verdict"), *verdicts.cut_blocks(cut, _STEPS, figures=len(histories) == 1)] if cut else []
        return [*coordinates(setting.data), *branching_solution(histories, *where), *verdict]

    def data() -> json_data.Json:
        verdict = cut_report(cut, _STEPS).data() if cut else {}
        if isinstance(followed, History):
            return json_data.steps_json(followed) | verdict
        return {"branches": [{"title": branch_title(h)} | json_data.steps_json(h) for h in histories]} | verdict

    return Report(setting, blocks, data, not cut or cut.verdict != "undecided")


def histories_report(problem: Problem, count: Count) -> Report:
    histories: list[History] = []
    trees: list[History] = []
    with suppress(OutOfBudget):
        if count.exact and count.histories <= MAX_LISTED and len(problem.data) <= SMALL:
            histories = list(problem.histories())
        if count.exact and count.dendrograms <= MAX_LISTED and len(problem.data) <= _MAX_OBJECTS_NESTED:
            trees = list(islice(problem.dendrograms(), count.dendrograms))

    def blocks() -> list[Block]:
        tables = [verdicts.histories_table(histories, trees)] if histories else []
        return [say(*verdicts.count_sentence(count)), *tables, *([verdicts.dendrograms_table(trees)] if trees else [])]

    return Report(count.setting, blocks, lambda: json_data.count_json(count, histories, trees), count.exact)


def cut_report(cut: Cut, interface: Interface = COMMAND) -> Report:
    def blocks() -> list[Block]:
        return [*verdicts.cut_blocks(cut, interface), say(f"For a methods section: {cut.methods}")]

    def data() -> json_data.Json:
        witnesses = [json_data.witness_json(history, cut) for history in cut.witnesses]
        return json_data.cut_json(cut) | {
            "witnesses": witnesses,
            "remarks": remarks(cut, interface),
            "methods": cut.methods,
        }

    return Report(cut.setting, blocks, data, cut.verdict != "undecided")


def csv_report(cut: Cut, interface: Interface) -> tuple[str, str]:
    """The table, and as text all that a table has no room for."""
    blocks = [*preamble(cut.setting), *verdicts.verdict_blocks(cut, interface), *rounding_blocks(cut, interface)]
    return cut_csv(cut), to_text([*blocks, *map(say, csv_notes(cut))])


def audit_report(audit: Audit) -> Report:
    settled = all(cut.verdict != "undecided" for cut in audit.cuts)
    blocks = partial(verdicts.audit_blocks, audit)
    return Report(audit.setting, blocks, lambda: {"cuts": list(map(json_data.cut_json, audit.cuts))}, settled)
