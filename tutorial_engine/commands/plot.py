"""The plot command."""

import warnings
from argparse import Namespace

from ..core.errors import InputError
from ..present.drawing.layout import TreeLayout
from ..present.drawing.panels import panels, to_file
from ..present.explain.branches import all_or_none
from ..present.explain.document import plain, say
from ..present.explain.trees import lay_out, lay_out_multidendrogram, side_by_side, with_movers
from ..present.explain.verdicts import verdict_sentence
from ..present.formats.report import Report
from ..problem import Problem
from .answers import ANSWERED
from .sources import working

MAX_PANELS = 15


def plot(args: Namespace) -> int:
    format = args.output.suffix.lower().lstrip(".")
    if format not in ("svg", "pdf", "png"):
        raise InputError(f"The name of the output file must end in .svg, .pdf or .png, unlike {args.output.name!r}.")
    if args.output.exists() and not args.force:
        raise InputError(f"The file {str(args.output)!r} exists. Choose another name, or replace it with --force.")
    with working(args) as (problem, _):
        layouts, remarks = _layouts(problem, args)
    with warnings.catch_warnings(record=True) as caught:
        content = to_file(panels(layouts), format)
    if any("missing from font" in str(warning.message) for warning in caught):
        remarks.append("The font lacks some characters of the labels. An SVG file would show them.")
    with args.output.open("wb" if args.force else "xb") as file:
        file.write(content)
    told = say(" ".join([f"Wrote {args.output}.", *remarks]))
    print(Report(problem.setting, lambda: [told], lambda: {"output": str(args.output)}).written(args.format), end="")
    return ANSWERED


def _layouts(problem: Problem, args: Namespace) -> tuple[list[TreeLayout], list[str]]:
    if args.multidendrogram and args.clusters is not None:
        raise InputError("A multidendrogram is cut with --height, since some numbers of clusters never occur in it.")
    if args.multidendrogram:
        return [lay_out_multidendrogram(problem.multidendrogram(), height=args.height)], []
    options = {"clusters": args.clusters, "height": args.height, "mark_ties": args.mark_ties}
    if args.all:
        if not (trees := all_or_none(problem.dendrograms(), MAX_PANELS)):
            raise InputError(f"There are more than {MAX_PANELS} distinct dendrograms. Draw one, with --mark-ties.")
        return side_by_side([(f"Dendrogram {i}", tree) for i, tree in enumerate(trees, 1)], **options), []
    history = problem.history(*args.merge, height=args.height)
    layout, remarks = lay_out(history, **options), []
    if any(merge.tied for merge in history.merges[len(args.merge) :]):
        remarks.append("The tree is one history of several: it takes the first pair by label at ties.")
        if layout.clusters and not args.merge:
            cut = problem.cut(clusters=args.clusters, height=args.height, budget=None)
            return [with_movers(layout, cut)], [*remarks, plain(verdict_sentence(cut))]
    return [layout], remarks
