"""Views: the tables, figures and worked steps that `@{show ...}` puts on a page."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..core.steps import SMALL
from ..present.drawing.markup import tag
from ..present.drawing.scatter import can_plot, scatter
from ..present.explain import branches, worked
from ..present.explain.branches import MAX_HISTORIES
from ..present.explain.document import Block, Columns, Figure, Table, say
from ..present.explain.trees import lay_out, lay_out_cut
from ..present.explain.verdicts import audit_blocks, count_sentence, cut_blocks, histories_table, multidendrogram_blocks
from ..present.explain.words import sentence_case
from ..present.formats.html import figure_html, to_html
from ..present.formats.stepper import Stepper
from ..problem import Problem
from ..typed_numbers import parse_whole
from .directive import Directive, DirectiveError, Page, finished_audit
from .source import source_view

View = Callable[[Directive], Sequence[Block] | str]
"""A view gives blocks, or finished HTML. It holds no section element, whose end tag would mislead the search index."""


def _small(d: Directive) -> Directive:
    if len(d.problem.data) > SMALL:
        raise DirectiveError(f"This view is for examples of at most {SMALL} objects.")
    return d


def _points(d: Directive) -> list[Block]:
    if d.problem.data.points is None:
        raise DirectiveError("This example has no coordinates.")
    return [worked.points_table(d.problem.data)]


def _titled(table: Table, d: Directive) -> list[Block]:
    return [replace(table, name="", caption=d.option("title") or table.caption)]


def _scatter(d: Directive) -> str:
    if not can_plot(_small(d).problem.data):
        raise DirectiveError("Only points with one or two coordinates can be drawn.")
    clusters = [merge.cluster for merge in d.history.merges] if d.switch("outlines") else []
    return figure_html(scatter(d.problem.data, clusters))


def _dendrogram(d: Directive) -> list[Block]:
    flip = [parse_whole(step) for step in (d.option("flip") or "").split(",") if step]
    layout = lay_out(d.history, **d.where, mark_ties=d.switch("ties"), flip=flip, title=d.option("title") or "")
    return [Figure("", layout)]


def _linkages(d: Directive) -> list[Block]:
    figures = []
    for linkage in d.argument("a list of linkages").split(","):
        layout = lay_out(d.problem_under(linkage).history(), **d.where, title=sentence_case(linkage))
        figures.append([Figure(linkage, layout)])
    return [Columns(figures)]


def _dendrograms(d: Directive) -> list[Block]:
    layouts, most = branches.branch_layouts(d.problem, **d.where), d.whole_option("most")
    figures = Columns([[Figure(str(i), layout)] for i, layout in enumerate(layouts[:most], 1)])
    if most and len(layouts) > most:
        return [figures, say(f"These are {most} of the {len(layouts)} different combinations of tree and partition.")]
    return [figures]


def _branches(d: Directive) -> list[Block]:
    if len(histories := _small(d).histories) == 1:
        raise DirectiveError("This example has no tie, so it has no branches.")
    return [Columns(branches.worked_branches(histories, **d.where))]


def _count(d: Directive) -> list[Block]:
    histories = branches.few_histories(d.problem)
    return [say(*count_sentence(d.count)), *([histories_table(histories)] if len(histories) > 1 else [])]


def stepper_html(problem: Problem) -> str:
    if not branches.few_histories(problem, MAX_HISTORIES):
        raise DirectiveError(f"A stepper holds every history, so there can be at most {MAX_HISTORIES}.")
    # The states are no script element, because Material's instant navigation would run that as JavaScript.
    states = json.dumps(Stepper(problem).data(), ensure_ascii=False, separators=(",", ":"))
    return tag("div", "", class_="te-stepper", hidden="", data_states=states)


VIEWS: dict[str, View] = {
    "points": _points,
    "matrix": lambda d: _titled(worked.first_matrix(_small(d).problem, marked=d.switch("marked")), d),
    "scatter": _scatter,
    "minimum": lambda d: worked.minimum_blocks(d.step, worked.numbers_for(_small(d).history.steps)),
    "step": lambda d: worked.step_blocks(d.history, d.step, worked.numbers_for(_small(d).history.steps)),
    "updates": lambda d: worked.merge_blocks(d.history, d.step, worked.numbers_for(_small(d).history.steps)),
    "merges": lambda d: [worked.merges_table(d.history, name="")],
    "solution": lambda d: [*worked.coordinates(d.problem.data), *branches.full_solution(d.problem, **d.where)],
    "dendrogram": _dendrogram,
    "dendrograms": _dendrograms,
    "cophenetic": lambda d: _titled(worked.cophenetic_table(_small(d).history), d),
    "linkages": _linkages,
    "branches": _branches,
    "diagram": lambda d: figure_html(branches.diagram(_small(d).histories), "The partitions along each history"),
    "histories": _count,
    "verdict": lambda d: cut_blocks(d.cut, figures=False),
    "movers": lambda d: [Figure("", lay_out_cut(d.cut))],
    "audit": lambda d: audit_blocks(finished_audit(d.problem, d.whole_option("k"))),
    "multidendrogram": lambda d: multidendrogram_blocks(d.problem.multidendrogram(), d.where["height"]),
    "stepper": lambda d: stepper_html(_small(d).problem),
    "source": source_view,
}


def show(directive: Directive, views: dict[str, View]) -> str:
    if directive.name not in views:
        raise DirectiveError(f"Unknown view {directive.name!r}. The views are {', '.join(views)}.")
    page = directive.page
    id = directive.option("example") or page.example_id or ""
    words = [word for word in directive.words if not word.startswith(("example=", "title="))]
    anchor = page.anchor("-".join([id, *words]))
    content = views[directive.name](directive)
    directive.finish()
    if not isinstance(content, str):
        parts = Page()  # The parts of each view are numbered on their own.
        content = to_html(content, lambda part: f"{anchor}--{parts.anchor(part or 'figure')}")
    return tag("section", content, class_=f"te-view te-view-{directive.name}", id=anchor, data_search_exclude="")
