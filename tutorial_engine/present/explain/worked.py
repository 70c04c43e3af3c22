"""Worked solutions: matrices, ties and updates, written as a teacher would."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from ...core.dissimilarities import Dissimilarities
from ...core.exact import Exact
from ...core.history import History, first_to_hold
from ...core.labels import Cluster, some
from ...core.steps import SMALL, Step, Update
from ...problem import Problem
from .centres import centre_distance, centre_sentences, works_from_centres
from .document import (
    Block,
    Bullets,
    Cell,
    Figure,
    Heading,
    Line,
    Math,
    Paragraph,
    Span,
    Strong,
    Table,
    formula,
    plain,
    row,
    say,
)
from .numbers import Numbers, decimal, height_of
from .trees import lay_out
from .words import Names, counted, in_brackets, listed

_PAIRS_NAMED = 6
_ROWS_IN_A_SUMMARY = 10


def numbers_for(steps: Sequence[Step]) -> Numbers:
    """One precision for every matrix of a solution."""
    return Numbers((value for step in steps for line in step.matrix for value in line), steps[0].setting.data.tolerance)


def points_table(data: Dissimilarities) -> Table:
    assert data.points
    header = data.columns or [f"x{i}" for i in range(1, len(data.points[0]) + 1)]
    rows = [row(label, *map(decimal, point)) for label, point in zip(data.labels, data.points, strict=True)]
    return Table("points", "Coordinates", ["", *header], rows, "numbers")


def coordinates(data: Dissimilarities) -> list[Block]:
    """The table of points with which a solution opens, if it has one."""
    return [points_table(data)] if data.points and len(data) <= SMALL else []


def matrix_table(step: Step, numbers: Numbers, *, marked: bool = True) -> Table:
    """The lower triangle before a step, so that each pair appears once."""

    def cell(a: Cluster, b: Cluster) -> Cell:
        return Cell(numbers.cell(step.between(a, b)), (a, b) in eligible, changed=marked and step.newest in (a, b))

    eligible = step.eligible if marked else []
    caption = f"Dissimilarities after step {step.number - 1}" if step.newest else "Dissimilarities"
    return _triangle(f"matrix-{step.number}", caption, step, cell)


def cophenetic_table(history: History) -> Table:
    numbers = Numbers(history.heights, history.setting.data.tolerance)

    def cell(a: Cluster, b: Cluster) -> Cell:
        return Cell(numbers.cell(first_to_hold(history, *a, *b).height))

    return _triangle("cophenetic", "Cophenetic distances", history.steps[0], cell)


def _triangle(name: str, caption: str, step: Step, cell: Callable[[Cluster, Cluster], Cell]) -> Table:
    clusters, titles = step.clusters, list(map(Names(step.setting).cluster, step.clusters))
    rows = [
        [Cell(titles[i]), *(cell(a, b) for a in clusters[:i]), Cell("0"), *(Cell("") for _ in clusters[i + 1 :])]
        for i, b in enumerate(clusters)
    ]
    return Table(name, caption, ["", *titles], rows, "numbers")


def first_matrix(problem: Problem, *, marked: bool = False) -> Table:
    step = problem.history().steps[0]
    return replace(matrix_table(step, numbers_for([step]), marked=marked), name="matrix")


def minimum_sentence(step: Step, numbers: Numbers) -> list[Span]:
    setting = step.setting
    names, pairs = Names(setting), step.eligible
    opening = ["The minimum is ", (numbers.full if len(pairs) > 1 else numbers.cell)(step.minimum)]
    if len(pairs) == 1:
        return [*opening, f", between {names.pair(pairs[0])}."]
    named = [names.pair(pair, "with") for pair in pairs]
    reach = "are within the tolerance of it" if setting.tolerance else "reach it"
    tied = f", and {len(pairs)} pairs {reach}: {listed(named) if len(named) <= _PAIRS_NAMED else some(named, 5)}. "
    clusters = [cluster for pair in pairs for cluster in pair]
    shared = next((cluster for cluster in clusters if clusters.count(cluster) > 1), None)
    if shared is None:
        return [*opening, tied, "They are ", Strong("disjoint"), ": no cluster is in two of them."]
    many = "both" if len(pairs) == 2 else "more than one"
    return [*opening, tied, "They ", Strong("overlap"), f": {names.cluster(shared)} is in {many}."]


def arithmetic(step: Step, update: Update, numbers: Numbers) -> Math:
    """One update written out, such as "min(1, 3) = 1"."""
    return _equation(_update_formula(step, update, numbers), step, update, numbers)


def _makes_tie(step: Step, update: Update) -> bool:
    """Decimals are easier to follow than roots, but they could not show that a result equals another value."""
    return [*chain.from_iterable(step.matrix), *(other.result for other in step.updates)].count(update.result) > 1


def _equation(left: Math, step: Step, update: Update, numbers: Numbers) -> Math:
    """Rounded values are marked once, by the sign in the middle. A formula that picks an exact value is exact."""
    value = update.result
    result = numbers.full(value) if _makes_tie(step, update) else numbers.cell(value)
    if numbers.is_exact(value):
        equal = step.setting.rule.picks or not left.rounded
    else:
        equal = isinstance(result, Math) and not left.rounded
    return formula(left, " = ", result) if equal else formula(left, " ≈ ", numbers.digits(value))


def _update_formula(step: Step, update: Update, numbers: Numbers) -> Math:
    """The linkage's formula, with this update's numbers in it."""
    linkage = step.setting.rule
    a, b, k = map(len, (*step.merge.pair, update.other))
    sizes = {"a": a, "b": b, "k": k, "a+b": a + b, "a+k": a + k, "b+k": b + k, "a+b+k": a + b + k}
    keep_roots = linkage.squared or _makes_tie(step, update)

    def operand(value: Exact) -> Math:
        form = numbers.picked(value) if linkage.picks else numbers.operand(value, keep_root=keep_roots)
        return formula(form, "²") if linkage.squared else form

    old = {"ak": update.to_left, "bk": update.to_right, "ab": step.between(*step.merge.pair)}
    values = {name: operand(value) for name, value in old.items() if f"{{{name}}}" in linkage.text}
    tex = linkage.tex.format(**sizes, **{name: value.tex for name, value in values.items()})
    text = linkage.text.format(**sizes, **{name: value.text for name, value in values.items()})
    if linkage.squared:
        tex, text = rf"\sqrt{{\displaystyle{tex}}}", f"√({text})"
    return Math(tex, text, any(value.rounded for value in values.values()))


def merge_blocks(history: History, step: Step, numbers: Numbers, *, explain: bool = True) -> list[Block]:
    choice, updates = merge_paragraph(history, step, explain=explain), update_lines(history, step, numbers)
    return [choice, Bullets(updates)] if updates else [choice]


def merge_paragraph(history: History, step: Step, *, explain: bool) -> Paragraph:
    """The choice of a pair, and what follows it."""
    why = ", the first pair by label" if explain and step.merge.tied and step.merge.first_by_label else ""
    sequel = _how_to_update(history, step) if step.updates else "One cluster is left."
    return say(f"Merge {Names(step.setting).pair(step.merge.pair)}{why}. ", sequel)


def update_lines(history: History, step: Step, numbers: Numbers) -> list[Line]:
    name, new = Names(step.setting).cluster, step.merge.cluster
    return [[f"{name(new)} to {name(u.other)}: ", _working(history, step, u, numbers)] for u in step.updates]


def update_sentences(history: History, step: Step, update: Update, numbers: Numbers) -> str:
    """One update, worked as the solution works it."""
    from_centres = works_from_centres(step.setting)
    method = centre_sentences(history, step.merge.cluster, [update.other]) if from_centres else "The update is"
    return plain([method, " ", _working(history, step, update, numbers), "."])


def _working(history: History, step: Step, update: Update, numbers: Numbers) -> Math:
    if works_from_centres(step.setting):
        return _equation(centre_distance(history, step.merge.cluster, update.other), step, update, numbers)
    return arithmetic(step, update, numbers)


def _how_to_update(history: History, step: Step) -> Span:
    if works_from_centres(step.setting):
        return centre_sentences(history, step.merge.cluster, [update.other for update in step.updates])
    if step.setting.unsquared:
        return "Then update. The formula is meant for squares, and here it takes the values as they stand:"
    if step.setting.rule.squared:
        return "Then update. The formula works on squares, so square each old value, and take the root at the end:"
    return "Then update:"


def step_blocks(history: History, step: Step, numbers: Numbers, *, explain: bool = True) -> list[Block]:
    return [*minimum_blocks(step, numbers), *merge_blocks(history, step, numbers, explain=explain)]


def minimum_blocks(step: Step, numbers: Numbers) -> list[Block]:
    return [matrix_table(step, numbers), say(*minimum_sentence(step, numbers))]


def worked_steps(history: History, last: int | None = None) -> list[Block]:
    numbers = numbers_for(history.steps)
    return [
        block
        for step in history.steps[:last]
        for block in (Heading(f"Step {step.number}"), *step_blocks(history, step, numbers))
    ]


def merges_table(history: History, steps: Sequence[int] = (), caption: str = "Merges", name: str = "merges") -> Table:
    chosen = [(step, history.merges[step - 1]) for step in steps or range(1, len(history.merges) + 1)]
    heights = [height_of(merge.dissimilarity) for _, merge in chosen]
    names, numbers = Names(history.setting), Numbers(heights, history.setting.data.tolerance)
    rows = [
        row(f"{step:,}", names.pair(merge.pair), numbers.full(height), "yes" if merge.tied else "no")
        for (step, merge), height in zip(chosen, heights, strict=True)
    ]
    return Table(name, caption, ["Step", "Merge", "Height", "A choice?"], rows)


def solution(history: History, clusters: int | None = None, height: Exact | None = None) -> list[Block]:
    """Every step if the data are small, and otherwise a summary."""
    if len(history.setting.data) > SMALL:
        key = "Diamonds mark the contested merges" if any(merge.contested for merge in history.merges) else ""
        layout = lay_out(history, clusters=clusters, height=height, mark_ties=True, title=key)
        return [*summary(history), Figure("dendrogram", layout)]
    nested = say("In nested brackets: ", in_brackets(history))
    return [*worked_steps(history), Heading("Result"), nested, *result_blocks(history, clusters, height)]


def result_blocks(history: History, clusters: int | None, height: Exact | None, top: float = 0) -> list[Block]:
    """The merges, the dendrogram on an axis that reaches `top` at least, and what the cut gives if there is one."""
    layout = lay_out(history, clusters=clusters, height=height)
    blocks: list[Block] = [merges_table(history), Figure("dendrogram", replace(layout, top=max(top, layout.top)))]
    if clusters is not None or height is not None:
        partition = Names(history.setting).partition(history.cut(clusters=clusters, height=height))
        blocks.append(say(f"The cut at {layout.cut_text} gives ", partition, "."))
    return blocks


def summary(history: History) -> list[Block]:
    merges = history.merges
    tied, contested = sum(m.tied for m in merges), [step for step, m in enumerate(merges, 1) if m.contested]
    overview = f"This history has {counted(len(merges), 'merge')}, and no ties."
    if tied:
        overview = f"This history has {counted(len(merges), 'merge')}, with a tie at {counted(tied, 'step')}."
        if all(merge.first_by_label for merge in merges):
            overview += " It takes the first pair by label."
    if contested:
        overview += f" At {counted(len(contested), 'step')} the merge is contested: another eligible pair holds one of"
        overview += " the same clusters, so the choice changes the tree."
    if len(merges) <= 3 * _ROWS_IN_A_SUMMARY:
        return [say(overview), merges_table(history)]
    blocks: list[Block] = [say(overview)]
    if contested:
        caption = "Contested merges, the highest" if len(contested) > _ROWS_IN_A_SUMMARY else "Contested merges"
        blocks.append(merges_table(history, contested[-_ROWS_IN_A_SUMMARY:], caption, "contested-merges"))
    last = range(len(merges) - _ROWS_IN_A_SUMMARY + 1, len(merges) + 1)
    return [*blocks, merges_table(history, last, "The last merges")]


def merge_sequence(history: History, numbers: Numbers) -> Line:
    """A history in one line: "AB at 1, CD at 1.1, ABCD at 1.35"."""
    names = Names(history.setting)
    return [", ".join(f"{names.cluster(m.cluster)} at {numbers.rounded(m.height)}" for m in history.merges)]


def heights_of(histories: Iterable[History]) -> list[Exact]:
    return [height for history in histories for height in history.heights]
