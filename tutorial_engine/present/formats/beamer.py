"""Histories as beamer slides: a frame for each step of each branch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from ...core.history import History
from ...core.steps import Step
from ...core.verdict import Cut
from ...problem import Problem
from ..drawing.dendrogram import dendrogram
from ..drawing.layout import TreeLayout
from ..drawing.panels import titled
from ..drawing.scatter import can_plot, scatter
from ..drawing.tikz import to_tikz
from ..explain import worked
from ..explain.branches import branch_title, distinct_results
from ..explain.document import Block, Table, row, say
from ..explain.numbers import Numbers
from ..explain.trees import lay_out, side_by_side
from ..explain.verdicts import verdict_sentence
from ..explain.words import Names, linkage_name, preamble
from .latex import FONTS, escape, latex_body, line_latex, tabular

_PREAMBLE = (
    "\\documentclass[aspectratio=169, 10pt]{beamer} % Add the option handout to print each frame whole.\n"
    + FONTS
    + r"""
\usepackage{tikz}
\usefonttheme[onlymath]{serif}
\setbeamertemplate{navigation symbols}{}
\setbeamersize{text margin left=5mm, text margin right=5mm}
\setbeamercolor{structure}{fg=blue!40!black}
% The box round a minimum waits for a click. It takes no room, since a gap would give it away.
\let\plainbox\fbox
\renewcommand{\fbox}[1]{\visible<2->{\rlap{\kern-2.4pt\fboxsep=2pt\smash{\plainbox{\phantom{#1}}}}}#1}
% \fit{width}{height}{content} takes that much room, and sets the content half as large again, or as large as fits.
\newsavebox{\fitted}
\newcommand{\fit}[3]{%
  \sbox{\fitted}{\scalebox{1.5}{#3}}%
  \ifdim\wd\fitted>#1 \sbox{\fitted}{\resizebox{\dimexpr#1-2pt}{!}{\usebox{\fitted}}}\fi
  \ifdim\dimexpr\ht\fitted+\dp\fitted>#2 \sbox{\fitted}{\resizebox*{!}{#2}{\usebox{\fitted}}}\fi
  \parbox[c][#2]{0pt}{}\parbox[c]{#1}{\centering\usebox{\fitted}}}
\begin{document}"""
)
_LONGEST_LABEL, _LONGEST_HEADER = 14, 50
"""In characters. Past these, the matrix would be too small to read, so letters stand for the labels."""
_MOST_COORDINATES = 8
_MOST_PARTITIONS = 8
_LOW_TREE, _LOW_SCATTER = 130, 150
"""In pixels. Figures that share a column are drawn low, so that their labels need to shrink less."""
_FEW_LEAVES = 4
"""Three trees of this size can be read side by side, but only two larger ones."""


def to_beamer(
    histories: Sequence[History], title: str = "", credit: str = "", cut: Cut | None = None, more: Sequence[str] = ()
) -> str:
    """A whole document, for histories of one small problem, and then `more` frames. A shared step is shown once."""
    setting = histories[0].setting
    title = title or f"Clustering with {linkage_name(setting.linkage)} linkage"
    opening = preamble(setting, with_statement=not credit)  # A published example names its source instead.
    opening += [say("In each matrix the minimum is boxed, and new values are underlined."), say(credit)]
    labels = setting.data.labels
    if max(map(len, labels)) > _LONGEST_LABEL or sum(map(len, labels)) > _LONGEST_HEADER:
        histories = _lettered(histories)
    frames = [_frame(title, [_text(opening, 120)]), _data_frame(labels, histories[0].steps[0])]
    frames += [*_step_frames(histories), *_closing_frames(histories, cut), *more]
    return "\n\n".join([_PREAMBLE, *frames, "\\end{document}\n"])


def _lettered(histories: Sequence[History]) -> list[History]:
    """The same histories, with the objects named A, B, C and so on."""
    setting = histories[0].setting
    letter = dict(zip(setting.data.labels, ascii_uppercase, strict=False))
    letters = tuple(letter.values())
    data = replace(setting.data, labels=letters, row_labels=letters)
    problem = Problem(data, setting.linkage, tolerance=setting.tolerance, unsquared=setting.unsquared)
    return [problem.history(*((letter[m.pair[0][0]], letter[m.pair[1][0]]) for m in h.merges)) for h in histories]


def _data_frame(labels: Sequence[str], first: Step) -> str:
    """Nothing here gives an answer away, so a class can work from it."""
    data, keys = first.setting.data, []
    if labels != data.labels:
        rows = [row(letter, label) for letter, label in zip(data.labels, labels, strict=True)]
        keys.append(_table(Table("letters", "Objects", ["Letter", "Label"], rows)))
    if data.points and len(data.points[0]) <= _MOST_COORDINATES:
        keys.append(_table(worked.points_table(data)))
    matrix = _table(worked.matrix_table(first, worked.numbers_for([first]), marked=False))
    return _frame("The data", ["\\qquad\n".join([*keys, matrix])])


def _step_frames(histories: Sequence[History]) -> Iterator[str]:
    numbers = worked.numbers_for([step for history in histories for step in history.steps])
    top, shown = float(max(worked.heights_of(histories))), set()
    for history in histories:
        for step in history.steps:
            path = tuple(merge.pair for merge in history.merges[: step.number])
            if path not in shown:
                shown.add(path)
                yield _step_frame(history, step, numbers, top)


def _step_frame(history: History, step: Step, numbers: Numbers, top: float) -> str:
    """It opens on the matrix. One click shows the minimum and the merge, and another the new values."""
    data, total = history.setting.data, len(history.merges)
    merge, updates = worked.merge_paragraph(history, step, explain=False), worked.update_lines(history, step, numbers)
    words = _text([say(*worked.minimum_sentence(step, numbers)), merge], 82)
    work = [rf"\visible<2->{{{words}}}", *(rf"\visible<3->{{{line_latex(update)}}}" for update in updates)]
    titles, figures = [], []
    for made in (step.number - 1, step.number):
        branch = branch_title(history, made)
        titles.append(escape(f"Step {step.number} of {total}" + (f" ({branch})" if branch else "")))
        layout = replace(lay_out(history, made=made), top=top)
        pictures = {74: dendrogram(layout)}
        if can_plot(data):
            points = scatter(data, [merge.cluster for merge in history.merges[:made]], total, _LOW_SCATTER)
            pictures = {33: dendrogram(layout, height=_LOW_TREE), 42: points}
        figures.append(_column(64, [(height, to_tikz(picture, escape)) for height, picture in pictures.items()]))
    left = _column(84, [(40, _table(worked.matrix_table(step, numbers))), (35, _stacked(work, "l"))])
    return _framed(_on_a_click(*titles), f"{left}\\hfill\n{_on_a_click(*figures)}")


def _closing_frames(histories: Sequence[History], cut: Cut | None) -> Iterator[str]:
    """The different trees side by side, and then the verdict if there is a cut."""
    k, height = (cut.clusters, cut.height) if cut else (None, None)
    distinct = distinct_results(histories, k, height)
    layouts = side_by_side([(branch_title(history), history) for history in distinct], clusters=k, height=height)
    if cut:
        yield from tree_frames(f"The cut at {layouts[0].cut_text}", layouts)
        partitions = [say(Names(cut.setting).partition(partition)) for partition in cut.partitions[:_MOST_PARTITIONS]]
        others = say("and others" if len(cut.partitions) > _MOST_PARTITIONS else "")
        yield _frame("The verdict", [_text([say(*verdict_sentence(cut)), *partitions, others], 90)])
    elif len(layouts) > 1:
        yield from tree_frames(f"{len(layouts)} dendrograms from the same data", layouts)


def tree_frames(title: str, layouts: Sequence[TreeLayout]) -> Iterator[str]:
    trees = [to_tikz(titled(layout), escape) for layout in layouts]
    abreast = 3 if len(layouts[0].leaves) <= _FEW_LEAVES else 2
    return (_frame(title, trees[start : start + abreast]) for start in range(0, len(trees), abreast))


def table_frame(table: Table) -> str:
    return _frame(table.caption, [tabular(table)])


def _frame(title: str, boxes: Sequence[str]) -> str:
    return _framed(escape(title), "\\hfill\n".join(_column(146 // len(boxes), [(72, box)]) for box in boxes))


def _framed(title: str, body: str) -> str:
    """The title is fitted too, since a second line would push the rest off the frame."""
    heading = rf"\resizebox{{\ifdim\width>148mm 148mm\else\width\fi}}{{!}}{{{title}}}"
    return f"\\begin{{frame}}[t]{{{heading}}}\n{body}\n\\end{{frame}}"


def _column(width: int, boxes: Sequence[tuple[int, str]]) -> str:
    """Each box has its height. Lengths are in millimetres, and a frame has room for 150 by 76."""
    rows = (f"\\fit{{{width}mm}}{{{height}mm}}{{%\n{content}}}" for height, content in boxes)
    return f"\\parbox{{{width}mm}}{{" + "\\par\\nointerlineskip\n".join(rows) + "}"


def _on_a_click(before: str, after: str) -> str:
    return before if before == after else rf"\alt<2->{{{after}}}{{{before}}}"


def _text(blocks: Sequence[Block], width: int) -> str:
    return f"\\parbox{{{width}mm}}{{\\raggedright\\small\\parskip=0.4em\n{latex_body(blocks)}}}"


def _table(table: Table) -> str:
    return _stacked([rf"{{\footnotesize {escape(table.caption)}}}", tabular(table)], "c")


def _stacked(lines: Sequence[str], alignment: str) -> str:
    rows = "\\\\\\noalign{\\smallskip}\n".join(lines)
    return f"\\begin{{tabular}}{{@{{}}{alignment}@{{}}}}\n{rows}\n\\end{{tabular}}"
