"""The answer to one question, as a series of updates to the page. The verdict comes first, and slower parts after it.

An update can hold `parts` (HTML, by its place on the page), `verdict`, `files` (downloads, by name), `grid`, `stepper`,
`unfinished` (a sentence on parts that ran out of time) and `if_cancelled` (an update to keep for that event).
"""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property, partial

from tutorial_engine import Cut, Dissimilarities, History, OutOfBudget, Progress
from tutorial_engine.core.budget import Listener
from tutorial_engine.core.setting import Where
from tutorial_engine.core.steps import SMALL
from tutorial_engine.present.drawing.layout import TreeLayout
from tutorial_engine.present.drawing.panels import panels, to_file
from tutorial_engine.present.drawing.svg import to_svg
from tutorial_engine.present.explain import verdicts
from tutorial_engine.present.explain.advice import BRIEFLY, COMMAND, PLAYGROUND, STOPPED
from tutorial_engine.present.explain.branches import all_or_none, branch_layouts, few_histories, full_solution
from tutorial_engine.present.explain.document import Columns, Figure, Heading, say
from tutorial_engine.present.explain.remarks import remarks
from tutorial_engine.present.explain.trees import lay_out, side_by_side, with_movers, witness_layouts
from tutorial_engine.present.explain.verdicts import MAX_LISTED
from tutorial_engine.present.explain.words import method_name, preamble, progress_sentence, where
from tutorial_engine.present.explain.worked import coordinates, summary
from tutorial_engine.present.formats.csv_data import cut_csv
from tutorial_engine.present.formats.html import line_html, to_html
from tutorial_engine.present.formats.json_data import Json
from tutorial_engine.present.formats.latex import to_latex
from tutorial_engine.present.formats.markdown import markdown_parts
from tutorial_engine.present.formats.report import cut_report, histories_report, steps_report
from tutorial_engine.present.formats.stepper import Stepper
from tutorial_engine.problem import DEFAULT_MAX_CLUSTERS
from tutorial_engine.request import Request

from .table import grid

BRIEF_SECONDS = 1.0
"""The time for work that nobody asked for, such as listing every partition at every k. Large data get triple."""
_DOWNLOAD = replace(COMMAND, remark_seconds=BRIEFLY)
_AUDIT = replace(PLAYGROUND, more_time='To search for longer, enter that k under "Clusters".')
_COUNT = replace(PLAYGROUND, more_time="The installed package can count for longer.")
Teller = Callable[[str], None]
"""It gets a sentence on the work in hand."""


class Reply:
    """With `brief=None` no part is hurried, and every state is included."""

    def __init__(self, request: Request, data: Dissimilarities, tell: Teller, brief: float | None) -> None:
        self.request, self.problem, self._tell = request, request.problem(data), tell
        self._small = len(data) <= SMALL
        self._editable = self.problem.data if data.metric else data  # A matrix keeps the digits that `round` hides.
        self._brief = brief if brief is None or self._small else 3 * brief

    def updates(self) -> Iterator[Json]:
        yield {
            "parts": {"reading": to_html(preamble(self.problem.setting))} | ({} if self._small else {"stepper": ""}),
            "grid": grid(self._editable) if self._small else None,
            "if_cancelled": _verdict(self._unstarted),
        }
        cut = self._cut()
        if cut.stopped and not cut.partitions:
            unfinished = f"Not even one history was finished. {PLAYGROUND.advice(cut.stopped)}"
            yield _verdict(cut) | {"files": _json_file(cut), "unfinished": unfinished}
            return
        yield from self._about(cut)
        if self._small:
            states = None if self._brief is None else 1
            yield self._limited("Preparing the stepper", lambda: {"stepper": self.stepper.data(states)})
        if cut.stopped == "interrupt":
            yield from self._about(cut := self._cut(known=len(cut.partitions)))
        yield self._limited("Working out the solution", partial(self._solution, cut))
        yield from self._audits()
        yield self._limited("Counting the histories", self._count)

    def task(self) -> Json:
        """All that a question link shows at first. Nothing is searched, so nothing can give the answer away."""
        setting = self.problem.setting
        task = f"Cluster the objects by {method_name(setting)}, and check your merges below. "
        task += f"Then decide whether the cut {where(self._unstarted)} is unique."
        return {"parts": {"task": line_html([task]), "reading": to_html(preamble(setting))}, "grid": None}

    @cached_property
    def stepper(self) -> Stepper:
        return Stepper(self.problem, self._brief, Where(self.request.clusters, self.request.height))

    @property
    def _unstarted(self) -> Cut:
        return Cut(self.problem.setting, self.request.clusters, self.request.height, (), (), "interrupt")

    def _cut(self, known: int = 0) -> Cut:
        """Cancelling loses all that Python knows. So a slow search stops at a proof, and is run again later."""

        def listen(progress: Progress) -> None:
            self._tell(progress_sentence(replace(progress, cuts_found=max(progress.cuts_found, known))))
            if not known and self._brief and progress.cuts_found > 1 and progress.seconds > self._brief:
                raise OutOfBudget("interrupt")

        self._tell("Not unique, proved. Looking for more partitions." if known else "Searching.")
        request, problem = self.request, copy(self.problem)  # No earlier work may make it differ from the command's.
        return problem.cut(clusters=request.clusters, height=request.height, budget=request.seconds, progress=listen)

    def _about(self, cut: Cut) -> Iterator[Json]:
        paused = cut.stopped == "interrupt"
        yield _verdict(cut) | {"if_cancelled": {}}
        yield self._limited("Drawing", partial(self._dendrograms, cut))
        stop = [] if paused else verdicts.stop_blocks(cut, PLAYGROUND)  # A paused search will go on.
        details = [*stop, *map(say, remarks(cut, PLAYGROUND)), *verdicts.evidence_blocks(cut, PLAYGROUND)]
        downloads = {"files": _json_file(cut) | {"cut.csv": cut_csv(cut)}}
        yield {"parts": {"cut": to_html(details)}} | ({"if_cancelled": downloads} if paused else downloads)

    def _limited(self, doing: str, work: Callable[[], Json]) -> Json:
        try:
            with self.problem.limited(self.request.seconds, self._announce(doing)):
                return work()
        except OutOfBudget as error:
            return {"unfinished": f"{STOPPED[error.reason]}, so parts are missing. {PLAYGROUND.advice(error.reason)}"}

    def _announce(self, doing: str) -> Listener:
        self._tell(f"{doing}.")
        return lambda progress: self._tell(f"{doing}, {progress.seconds:.0f} s.")

    @cached_property
    def _history(self) -> History:
        return self.problem.history(height=self.request.height)

    @cached_property
    def _few_trees(self) -> list[History]:
        """A history for each dendrogram of a small problem, or none if there are too many to show."""
        return all_or_none(self.problem.dendrograms(), MAX_LISTED) if self._small else []

    def _layout(self, history: History, title: str = "") -> TreeLayout:
        return lay_out(history, clusters=self.request.clusters, height=self.request.height, title=title)

    def _dendrograms(self, cut: Cut) -> Json:
        """The screen and the SVG file get the same trees."""
        remark = []
        if few_histories(self.problem):
            layouts = branch_layouts(self.problem, cut.clusters, cut.height)
        elif len(trees := self._few_trees) > 1:
            titled = [(f"Dendrogram {i}", tree) for i, tree in enumerate(trees, 1)]
            layouts = side_by_side(titled, clusters=cut.clusters, height=cut.height)
        elif cut.witnesses:
            layouts = witness_layouts(cut)
            remark = [say("These two histories give different cuts.")]
        else:
            tied = any(merge.tied for merge in self._history.merges)
            layouts = [self._layout(self._history, "First pair by label at each tie" if tied else "")]
        figures = Columns([[Figure(str(i), layout)] for i, layout in enumerate(layouts, 1)])
        moving = with_movers(self._layout(self._history, "What moves, and what stays together"), cut)
        movers = to_html([Figure("movers", moving)] if moving.movement else [])
        drawing = to_file(panels(layouts), "svg").decode()
        parts = {"dendrograms": to_html([figures, *remark]), "movers": movers}
        return {"parts": parts, "files": {"dendrogram.svg": drawing}}

    def _solution(self, cut: Cut) -> Json:
        steps = full_solution(self.problem, cut.clusters, cut.height) if self._small else summary(self._history)
        shown = [*coordinates(self.problem.data), *steps]
        figure = [] if self._small else [Figure("dendrogram", self._layout(self._history))]
        blocks = [*preamble(cut.setting), *shown, *figure, Heading("Verdict"), *verdicts.cut_blocks(cut, PLAYGROUND)]
        parts = [p if isinstance(p, str) else {"svg": to_svg(p)} for p in markdown_parts(blocks)]
        files = {"solution.md": parts, "solution.tex": to_latex(blocks)}
        files["steps.json"] = steps_report(self._history).written("json")
        return {"parts": {"solution": to_html(shown)}, "files": files}

    def _audits(self) -> Iterator[Json]:
        """List the partitions briefly. If that leaves a verdict open, spend the whole budget on verdicts alone."""
        largest = len(self.problem.data) if self._small else DEFAULT_MAX_CLUSTERS
        largest = max(largest, min(self.request.clusters or 0, MAX_LISTED))
        listener = self._announce("Finding a verdict for each k")
        vast = self._small and not self._few_trees
        for list_all, budget in (False if vast else None, self._brief), (False, self.request.seconds):
            audit = self.problem.audit(largest, list_all=list_all, budget=budget, progress=listener)
            yield {"parts": {"audit": to_html(verdicts.audit_blocks(audit, _AUDIT))}}
            if all(cut.verdict != "undecided" for cut in audit.cuts):
                return

    def _count(self) -> Json:
        count = self.problem.count(budget=self._brief)
        files = {"histories.json": histories_report(self.problem, count).written("json")}
        return {"parts": {"count": to_html([say(*verdicts.count_sentence(count, _COUNT))])}, "files": files}


def _json_file(cut: Cut) -> dict[str, str]:
    return {"cut.json": cut_report(cut, _DOWNLOAD).written("json")}


def _verdict(cut: Cut) -> Json:
    return {"parts": {"verdict": line_html(verdicts.verdict_sentence(cut))}, "verdict": cut.verdict}
