"""The states of the stepper, as HTML. The script that shows them only looks them up, and never clusters."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...core import agglomerate
from ...core.budget import OutOfBudget
from ...core.exact import ZERO
from ...core.history import History
from ...core.setting import Where
from ...core.steps import Step
from ...core.verdict import Cut
from ...problem import Problem
from ..drawing.dendrogram import Frame, dendrogram
from ..drawing.scatter import can_plot, scatter
from ..explain.document import Block, Heading, Span, plain, say
from ..explain.numbers import Numbers
from ..explain.trees import cut_line, lay_out
from ..explain.verdicts import verdict_sentence
from ..explain.words import Names, counted, in_brackets, listing
from ..explain.worked import heights_of, matrix_table, merge_blocks, merges_table, minimum_sentence, numbers_for
from .html import figure_html, line_html, to_html
from .json_data import Json

_TREES_SURVEYED = 24


class Stepper:
    """A state is named by its path: the number of the eligible pair taken at each step, such as "1.0".

    With a `budget` in seconds, the work stays bounded however many histories there are. The slider starts at the cut
    `opening`, or else at two clusters.
    """

    def __init__(self, problem: Problem, budget: float | None = None, opening: Where | None = None) -> None:
        self._problem, self._names, self._budget = problem, Names(problem.setting), budget
        trees = [problem.history()]
        with suppress(OutOfBudget), problem.limited(budget):
            trees += islice(problem.dendrograms(), 1, _TREES_SURVEYED)
        # Many trees can give millions of partitions, and a verdict needs only two.
        self._list_all = budget is None or len(trees) < _TREES_SURVEYED
        self._opening = opening or Where(2, None)
        heights = sorted({ZERO, *heights_of(trees), self._opening.height or ZERO})
        # A cut far above the root would flatten the tree.
        self._top = min(float(heights[-1]), 2 * float(max(heights_of(trees))))
        self._numbers = Numbers(heights, problem.data.tolerance)
        self._goals = [Where(k, None) for k in range(1, len(problem.data) + 1)] + [Where(None, h) for h in heights]

    def data(self, max_states: int | None = None) -> Json:
        """The cuts on offer, and the states nearest the start."""
        paths, states = [""], {}
        for path in islice(paths, max_states):
            states[path] = self.state(path)
            paths += [choice["path"] for choice in states[path]["choices"]]
        problem, list_all = self._problem, self._list_all
        cuts = [*problem.audit(len(problem.data), list_all=list_all, budget=self._budget).cuts]
        heights = [goal.height for goal in self._goals[len(cuts) :]]
        share = None if self._budget is None else self._budget / len(heights)
        cuts += [problem.cut(height=height, list_all=list_all, budget=share) for height in heights]
        return {"cuts": list(map(self._cut, cuts)), "opening": self._goals.index(self._opening), "states": states}

    def state(self, path: str) -> Json:
        taken = [int(choice) for choice in path.split(".") if choice]
        history = self._history(taken)
        made, total = len(taken), len(history.merges)
        numbers = numbers_for(history.steps)
        last = merge_blocks(history, history.steps[made - 1], numbers, explain=False) if made else []
        layout = lay_out(history, made=made)
        # The script rewrites the text of the cut. This one only keeps room for it.
        layout = replace(layout, top=max(self._top, layout.top), cut_text="h = 0.00")
        figures = figure_html(dendrogram(layout, movable_cut=True))
        if can_plot(data := history.setting.data):
            figures += figure_html(scatter(data, [merge.cluster for merge in history.merges[:made]], total))
        if made == total:
            sentence: list[Span] = ["Finished. In nested brackets: ", in_brackets(history)]
            blocks: list[Block] = [*last, merges_table(history), say(*sentence)]
            choices = []
        else:
            sentence = minimum_sentence(history.steps[made], numbers)
            blocks = [*last, matrix_table(history.steps[made], numbers), say(*sentence)]
            choices = self._choices(path, history.steps[made])
        frame = Frame.fitting(layout, on_page=True)
        title = f"After step {made} of {total}" if made else "Before the first merge"
        merged = f" Merged {self._names.pair(history.merges[made - 1].pair)}." if made else ""
        return {
            "work": to_html([Heading(title), *blocks]),
            "figures": figures,
            "announcement": f"{title}.{merged} {plain(sentence)}",
            "choices": choices,
            "cuts": [self._own_cut(history, made, frame, goal) for goal in self._goals],
        }

    def _history(self, choices: list[int]) -> History:
        state, pairs = agglomerate.start(self._problem.setting), []
        for choice in choices:
            pairs.append(agglomerate.eligible(state)[choice])
            state = agglomerate.merge(state, *pairs[-1])
        return self._problem.history(*pairs)

    def _choices(self, path: str, step: Step) -> list[Json]:
        return [
            {"label": f"Merge {self._names.pair(pair)}", "path": f"{path}.{i}".lstrip(".")}
            for i, pair in enumerate(step.eligible)
        ]

    def _cut(self, cut: Cut) -> Json:
        few = [self._names.partition(partition) for partition in cut.partitions[:6]]
        possible = [" They are ", listing(few), "."] if 1 < len(cut.partitions) <= 6 and cut.exhaustive else ""
        if cut.rounding and cut.rounding.partition:
            possible = [" The cut could then be ", self._names.partition(cut.rounding.partition), "."]
        value = str(cut.clusters) if cut.height is None else self._numbers.rounded(cut.height)
        return {
            "by": "clusters" if cut.height is None else "height",
            "value": value,
            "spoken": counted(cut.clusters, "cluster") if cut.clusters else f"height {value}",
            "verdict": line_html([*verdict_sentence(cut), possible]),
        }

    def _own_cut(self, history: History, made: int, frame: Frame, goal: Where) -> Json:
        """What the reader's own history gives at one cut, once it has got that far."""
        k, height = goal.clusters, goal.height
        before = len(history.merges_before(clusters=k, height=height))
        if made < before:
            y = None if height is None else frame.y(min(float(height), self._top))
            return {"text": "Your merges have not reached this cut yet.", "y": y}
        line = cut_line(history, before) if height is None else min(float(height), self._top)
        partition = self._names.partition(history.cut(clusters=k, height=height))
        return {
            "text": f"Your merges give {plain(partition)}.",
            "y": None if line is None or frame.is_squeezed(line) else frame.y(line),
            "before": before,
        }
