"""One example under several settings, side by side, as its `compare` key lists them."""

import shlex
from dataclasses import replace
from functools import cache

from tutorial_engine import Cut, Example
from tutorial_engine.present.drawing.layout import TreeLayout
from tutorial_engine.present.explain.branches import branch_layouts
from tutorial_engine.present.explain.document import Block, Columns, Figure, Span, Table, row
from tutorial_engine.present.explain.words import Names, listing
from tutorial_engine.present.formats.beamer import table_frame, tree_frames
from tutorial_engine.present.formats.json_data import Json
from tutorial_engine.present.formats.report import cut_report
from tutorial_engine.site.directive import Directive, Page, finished_cut

_MAX_PARTITIONS_SHOWN = 6


class Comparison:
    """The trees under every setting, and the cuts as a table and as JSON."""

    def __init__(self, example: Example) -> None:
        self.layouts, self.json, rows = list[TreeLayout](), list[Json](), []
        page = Page(example_id=example.id, examples={example.id: example})
        for line in filter(str.strip, example.compare.splitlines()):
            options = Directive(["compare", *shlex.split(line)], page)
            title, problem, where = options.option("title") or line.strip(), options.problem, options.where
            options.finish()
            if where["clusters"] is None and where["height"] is None:
                where["clusters"] = example.clusters
            trees, cut = branch_layouts(problem, **where), finished_cut(problem, where["clusters"], where["height"])
            self.layouts += [replace(tree, title=f"{title}: {tree.title}" if tree.title else title) for tree in trees]
            self.json.append({"title": title} | cut_report(cut).json())
            rows.append(row(title, trees[0].cut_text, _partitions(cut), cut.verdict))
        self._table = Table("cuts", "The cuts compared", ["Setting", "Cut", "Partition", "Verdict"], rows)

    def blocks(self) -> list[Block]:
        return [Columns([[Figure("tree", layout)] for layout in self.layouts]), self._table]

    def frames(self) -> list[str]:
        return [*tree_frames(self._table.caption, self.layouts), table_frame(self._table)] if self.layouts else []


comparison_of = cache(Comparison)


def _partitions(cut: Cut) -> Span:
    if len(cut.partitions) > _MAX_PARTITIONS_SHOWN:
        return f"any of {len(cut.partitions):,}"
    return listing([Names(cut.setting).partition(partition) for partition in cut.partitions], "or")
