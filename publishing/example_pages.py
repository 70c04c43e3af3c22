"""A permanent page for each example, the downloads beside it, and the gallery."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from tutorial_engine import Example, Problem
from tutorial_engine.core.steps import SMALL
from tutorial_engine.present.drawing.dendrogram import thumbnail
from tutorial_engine.present.drawing.markup import escape, tag
from tutorial_engine.present.drawing.panels import panels, to_file
from tutorial_engine.present.drawing.scatter import can_plot
from tutorial_engine.present.drawing.svg import to_svg
from tutorial_engine.present.explain.branches import MAX_HISTORIES, branch_layouts, few_histories, full_solution
from tutorial_engine.present.explain.document import Block, Heading, say
from tutorial_engine.present.explain.trees import lay_out
from tutorial_engine.present.explain.verdicts import audit_blocks, cut_blocks
from tutorial_engine.present.explain.words import linkage_name, notes, preamble
from tutorial_engine.present.explain.worked import coordinates
from tutorial_engine.present.formats import json_data
from tutorial_engine.present.formats.beamer import to_beamer
from tutorial_engine.present.formats.csv_data import write_csv
from tutorial_engine.present.formats.html import page_html, to_page
from tutorial_engine.present.formats.latex import to_latex
from tutorial_engine.present.formats.markdown import to_markdown
from tutorial_engine.present.formats.report import audit_report, cut_report, histories_report, steps_report
from tutorial_engine.problem import DEFAULT_MAX_CLUSTERS
from tutorial_engine.request import Request
from tutorial_engine.site.directive import Directive, finished_audit, finished_count, finished_cut, problem_of
from tutorial_engine.site.views import stepper_html

from .citation import Citation
from .comparison import comparison_of
from .record import fingerprint
from .templating import render

_FIRST_GROUPS = ("Worked examples", "Quiz questions", "Linkages and cuts", "Exact and rounded numbers", "Real data")


def grouped(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """The examples under their headings: the known headings first, and then any others by name."""
    groups: dict[str, list[Example]] = {group: [] for group in _FIRST_GROUPS}
    for example in sorted(examples, key=lambda example: (example.group, example.order)):
        groups.setdefault(example.group, []).append(example)
    return {group: members for group, members in groups.items() if members}


def gallery_view(examples: Sequence[Example], directive: Directive) -> str:
    members = grouped(examples)[directive.argument("a group")]
    cards = [(example, _thumbnail(example)) for example in members]
    return render("gallery.html", cards=cards, url_of=directive.page.url_of)


@cache
def example_files(example: Example, site_url: str | None) -> dict[str, str | bytes]:
    """The example's page and downloads, by address."""
    problem, citation = problem_of(example, Request()), Citation(example, site_url)
    source = f"Source: {citation.text}"
    solution = [*_solution(example, problem), say(source)]
    stepped = few_histories(problem, MAX_HISTORIES)
    figure = panels(comparison_of(example).layouts or branch_layouts(problem, example.clusters))
    files: dict[str, str | bytes] = {
        "index.md": _page(example, problem, citation, has_stepper=bool(stepped)),
        "data.csv": write_csv(problem.data),
        "result.json": _result(example, problem),
        "solution.tex": to_latex(solution),
        "solution.md.txt": to_markdown(solution),  # MkDocs would make a page of a name that ends in .md.
        "citation.bib": citation.bibtex,
        **{f"dendrogram.{kind}": to_file(figure, kind) for kind in ("svg", "pdf", "png")},
    }
    if len(problem.data) <= SMALL:
        histories, cut = stepped or [problem.history()], finished_cut(problem, example.clusters, None)
        files["slides.tex"] = to_beamer(histories, example.title, source, cut, comparison_of(example).frames())
        files["solution.html"] = to_page(solution)
    if stepped:
        body = stepper_html(problem) + tag("p", escape(source), class_="te-source")
        files["stepper.html"] = page_html(example.title, body, ["views", "stepper"])
    return {f"examples/{example.id}/{name}": content for name, content in files.items()}


@cache
def _thumbnail(example: Example) -> str:
    layout = lay_out(example.problem.history())
    return to_svg(thumbnail(replace(layout, alt=f"Dendrogram of {example.id}")))


def _largest_k(example: Example) -> int | None:
    """How far the verdicts must go to reach the example's own cut, if the default is too short."""
    return example.clusters if example.clusters > DEFAULT_MAX_CLUSTERS else None


def _page(example: Example, problem: Problem, citation: Citation, has_stepper: bool) -> str:
    return render(
        "example.md",
        example=example,
        problem=problem,
        linkage_name=linkage_name(problem.linkage),
        remarks=[example.credit, *notes(problem.setting)],
        is_small=len(problem.data) <= SMALL,
        can_plot=can_plot(problem.data),
        has_stepper=has_stepper,
        largest_k=_largest_k(example),
        citation=citation,
    )


def _result(example: Example, problem: Problem) -> str:
    return json_data.dumps(
        {"id": example.id, "title": example.title, "credit": example.credit, "fingerprint": fingerprint(example)}
        | steps_report(problem.history()).json()
        | histories_report(problem, finished_count(problem)).json()
        | cut_report(finished_cut(problem, example.clusters, None)).json()
        | audit_report(finished_audit(problem, None)).json()
        | {"comparison": comparison_of(example).json}
    )


def _solution(example: Example, problem: Problem) -> list[Block]:
    blocks: list[Block] = [
        Heading(example.title, level=1),
        say(example.teaches),
        *preamble(problem.setting, with_statement=False),
        *coordinates(problem.data),
    ]
    if example.compare:
        blocks += [*comparison_of(example).blocks(), Heading(f"Solution under {linkage_name(problem.linkage)} linkage")]
    blocks += full_solution(problem, example.clusters)
    blocks.append(Heading("Verdicts"))
    blocks += audit_blocks(finished_audit(problem, _largest_k(example)))
    return blocks + cut_blocks(finished_cut(problem, example.clusters, None))
