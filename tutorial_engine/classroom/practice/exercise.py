"""A problem and a question about it, with its marking and its working."""

from collections.abc import Callable, Sequence

from ...core.history import History
from ...core.metrics import METRICS
from ...present.explain.branches import MAX_BRANCHES_WORKED, branch_layouts, branching_solution
from ...present.explain.centres import WARD_RULE
from ...present.explain.document import Block, Columns, Figure, say
from ...present.explain.trees import lay_out
from ...present.explain.words import method_name
from ...present.explain.worked import first_matrix, points_table
from ...problem import Problem
from .number_questions import between_question, eligible_question, height_question, update_question
from .partition_question import partition_question
from .question import Ask, Marking, Question
from .statements import statements_question
from .tree_questions import join_question, tree_cut_question

_MERGES = Marking([say("List the merges in order, with their heights, and draw the dendrogram.")], [], [])
"""Its valid answers are the histories, and `check` names the mistakes."""
_MARKINGS: dict[tuple[str, Ask], Callable[[Problem, Sequence[History], Question], Marking]] = {
    ("data", "merges"): lambda problem, histories, question: _MERGES,
    ("data", "update"): update_question,
    ("data", "between"): between_question,
    ("data", "height"): height_question,
    ("data", "eligible"): eligible_question,
    ("data", "partition"): partition_question,
    ("data", "statements"): statements_question,
    ("dendrogram", "join"): join_question,
    ("dendrogram", "partition"): tree_cut_question,
}


class Exercise:
    def __init__(self, number: int, problem: Problem, question: Question, origin: str = "") -> None:
        """`origin` tells the instructor, and never the student, how the data came from their own."""
        self.number, self.problem, self.question, self.origin = number, problem, question, origin
        self.histories = list(problem.histories())
        self.marking = _MARKINGS[question.given, question.ask](problem, self.histories, question)

    @property
    def given(self) -> list[Block]:
        """What the student works from: coordinates, a matrix, or the figure of a dendrogram."""
        data = self.problem.data
        if self.question.given == "dendrogram":
            return [Figure("dendrogram", lay_out(self.histories[0]))]
        return [points_table(data) if data.points else first_matrix(self.problem), *map(say, data.notes)]

    def working(self) -> list[Block]:
        """The branches, step by step, where the question needs any merging."""
        where = self.question.where
        if self.question.ask in ("between", "join"):
            return []
        if self.question.given == "dendrogram":
            return [Columns([[Figure("cut", layout)] for layout in branch_layouts(self.problem, **where)])]
        worked = self.histories[:MAX_BRANCHES_WORKED]
        note = say(f"There are {len(self.histories)} histories. The first {len(worked)} are worked here.")
        return [*([] if worked == self.histories else [note]), *branching_solution(worked, **where)]

    @property
    def prompt(self) -> list[Block]:
        if self.question.given == "dendrogram":
            return [say("Read the dendrogram."), *self.marking.prompt]
        setting = self.problem.setting
        metric = f" and {METRICS[setting.data.metric]} distance" if setting.data.metric else ""
        method = f"Use {method_name(setting)}{metric}."
        if setting.rule.squared and not metric:
            method += " Treat the values as Euclidean distances."
        # Books scale Ward's heights in different ways, so the problem must say which it means.
        return [say(f"{method} {WARD_RULE}" if setting.linkage == "ward" else method), *self.marking.prompt]


Versions = Sequence[Sequence[Exercise]]
"""One list of exercises for each student. The exercises at the same place in each list ask the same question."""
