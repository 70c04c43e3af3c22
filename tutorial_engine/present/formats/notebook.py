"""Each kind of result as Jupyter shows it."""

from ...core.display import notebook_html
from ...core.dissimilarities import Dissimilarities
from ...core.history import History
from ...core.multidendrogram import Multidendrogram
from ...core.steps import SMALL
from ...core.verdict import Audit, Count, Cut
from ...problem import Problem
from ..explain.advice import PYTHON
from ..explain.document import Block, Figure, say
from ..explain.trees import lay_out, lay_out_cut
from ..explain.verdicts import audit_blocks, count_sentence, cut_blocks, multidendrogram_blocks
from ..explain.words import preamble
from ..explain.worked import first_matrix, merges_table, summary
from .html import to_html


def _matrix_if_small(problem: Problem) -> list[Block]:
    return [first_matrix(problem)] if len(problem.data) <= SMALL else []


@notebook_html.register
def _data(data: Dissimilarities) -> str:
    sentences = filter(None, [f"{data.description}.", data.statement, *data.notes])
    return to_html([*map(say, sentences), *_matrix_if_small(Problem(data, "single"))])


@notebook_html.register
def _result(result: Problem | History | Count | Cut | Audit | Multidendrogram) -> str:
    return to_html([*preamble(result.setting), *_blocks(result)])


def _blocks(result: Problem | History | Count | Cut | Audit | Multidendrogram) -> list[Block]:
    match result:
        case Problem():
            return _matrix_if_small(result)
        case History():
            merges = [merges_table(result)] if len(result.setting.data) <= SMALL else summary(result)
            return [*merges, Figure("dendrogram", lay_out(result))]
        case Count():
            return [say(*count_sentence(result, PYTHON))]
        case Cut():
            return [*cut_blocks(result, PYTHON), *([Figure("movers", lay_out_cut(result))] if result.witnesses else [])]
        case Audit():
            return audit_blocks(result, PYTHON)
    return multidendrogram_blocks(result)
