"""Verdicts and counts in words. Small data get every detail, and large data a summary."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...core.agreement import Agreement
from ...core.exact import Exact
from ...core.history import History
from ...core.labels import Partition, some
from ...core.multidendrogram import Multidendrogram
from ...core.steps import SMALL
from ...core.verdict import Audit, Count, Cut, Rounding
from .advice import COMMAND, STOPPED, Interface
from .document import Block, Bullets, Columns, Figure, Line, Span, Strong, Table, joined, row, say
from .numbers import Numbers, height_of, number, whole
from .remarks import remarks, rounding_blocks
from .trees import WITNESSES, lay_out_multidendrogram, witness_layouts
from .words import Names, counted, in_brackets, sentence_case, where, width_of
from .worked import heights_of, merge_sequence

MAX_LISTED = 20
_LABELS_SHOWN = 6
_BANDS = {"all": 1, "90% or more": 0.9, "50% to 90%": 0.5, "under 50%": 0}
_IF_EXACT = "is the answer if the numbers are exact, as in an exercise. If they were rounded, it may not be."


def verdict_sentence(cut: Cut) -> Line:
    """The verdict in one sentence."""
    verdict, found = Strong(f"{sentence_case(cut.verdict)}:"), len(cut.partitions)
    same = f" every history gives the same cut {where(cut)}."
    if cut.verdict == "unique as written":
        return [verdict, same, f" That {_IF_EXACT}"]
    if cut.verdict == "unique":
        return [verdict, same, f" That {_even_if_rounded(cut.rounding)}" if cut.rounding else ""]
    if cut.verdict == "not unique":
        how_many = f"{found:,}" if cut.exhaustive else f"at least {found:,}"
        return [verdict, f" the cut {where(cut)} can give {how_many} partitions."]
    assert cut.stopped
    reason = STOPPED[cut.stopped]
    return [verdict, f" {reason[0].lower()}{reason[1:]} before the cut {where(cut)} was proved either way."]


def _even_if_rounded(rounding: Rounding) -> str:
    return f"holds even if rounding hid ties between values up to {width_of(rounding)} apart."


def verdict_blocks(cut: Cut, interface: Interface) -> list[Block]:
    """The verdict, then what qualifies it."""
    return [say(*verdict_sentence(cut)), *stop_blocks(cut, interface), *map(say, remarks(cut, interface))]


def stop_blocks(cut: Cut, interface: Interface) -> list[Block]:
    if not cut.stopped:
        return []
    reason = f"{STOPPED[cut.stopped]}, so there may be more. " if cut.witnesses else ""
    return [say(reason + interface.advice(cut.stopped))]


def cut_blocks(cut: Cut, interface: Interface = COMMAND, *, figures: bool = True) -> list[Block]:
    blocks = [*verdict_blocks(cut, interface), *evidence_blocks(cut, interface)]
    if cut.witnesses and figures:
        blocks.append(Columns([[Figure(f"witness-{i}", tree)] for i, tree in enumerate(witness_layouts(cut), 1)]))
    return blocks


def evidence_blocks(cut: Cut, interface: Interface) -> list[Block]:
    """The partitions, and what sets them apart."""
    if not cut.partitions:
        return []
    blocks = _partition_blocks(cut, interface)
    if cut.verdict == "undecided":
        return [say("Every history tried so far gives this partition."), *blocks]
    if not cut.witnesses:
        return [*blocks, *rounding_blocks(cut, interface)]
    if cut.agreement:
        return [*blocks, *_agreement_blocks(cut.agreement, interface), _stable_groups(cut), *_parting_blocks(cut)]
    return [*blocks, *_parting_blocks(cut), _stable_groups(cut), _movers(cut)]


def _partition_blocks(cut: Cut, interface: Interface) -> list[Block]:
    shown, unlisted = cut.partitions[:MAX_LISTED], len(cut.partitions[MAX_LISTED:])
    first = "Clusters of the first partition (ties broken by label)" if cut.witnesses else "Clusters"
    clusters = _groups_table(shown[0], "clusters", first)
    if len(cut.setting.data) <= SMALL and not cut.agreement:
        rest = [say(f"{interface.whole_list} lists the other {counted(unlisted, 'partition')}.")] if unlisted else []
        return [Bullets(list(map(Names(cut.setting).partition, shown))), *rest]
    if cut.agreement or not cut.witnesses:
        return [clusters]
    caption = "Possible partitions" if cut.exhaustive else "Partitions found"
    caption += f", the first {MAX_LISTED}" if unlisted else ""
    rows = [
        row(str(i), _sizes(partition), some(replace(cut, partitions=(shown[0], partition)).movers, _LABELS_SHOWN))
        for i, partition in enumerate(shown, 1)
    ]
    return [Table("partitions", caption, ["Partition", "Cluster sizes", "Moved from the first"], rows), clusters]


def audit_blocks(audit: Audit, interface: Interface = COMMAND) -> list[Block]:
    small = len(audit.setting.data) <= SMALL
    rows = []
    for cut in audit.cuts:
        found = f"{len(cut.partitions):,}" if cut.exhaustive else f"at least {max(len(cut.partitions), 1):,}"
        rows.append(row(str(cut.clusters), cut.verdict, found, _few_partitions(cut) if small else _few_movers(cut)))
    header = ["k", "Verdict", *(("How many", "Possible partitions") if small else ("Partitions", "Objects that move"))]
    notes = [
        f'{STOPPED[reason]} in a row that says "at least". {interface.advice(reason)}'
        for reason in dict.fromkeys(cut.stopped for cut in audit.cuts if cut.stopped)
    ]
    if rounding := next((cut.rounding for cut in audit.cuts if cut.rounding), None):
        notes.append(f'"Unique" {_even_if_rounded(rounding)}')
    if any(cut.verdict == "unique as written" for cut in audit.cuts):
        notes.append(f'"Unique as written" {_IF_EXACT}')
    if len(audit.cuts) < len(audit.setting.data):
        notes.append(f"Cuts into more than {counted(len(audit.cuts), 'cluster')} were not checked.")
    return [Table("audit", "A verdict for each number of clusters", header, rows), *map(say, notes)]


def _few_partitions(cut: Cut) -> Line:
    shown = map(Names(cut.setting).partition, cut.partitions[:4])
    return [*joined(shown, "; "), "; and others" if cut.partitions[4:] else ""]


def _few_movers(cut: Cut) -> str:
    if not cut.movers:
        return "none" if cut.exhaustive else "none so far"
    if cut.exhaustive:
        return f"{len(cut.movers):,}: {some(cut.movers, 2)}"
    return f"at least {cut.fewest_movers:,}; so far {some(cut.movers, 2)}"


def count_sentence(count: Count, interface: Interface = COMMAND) -> Line:
    if count.stopped:
        histories = _how_many(count.histories, "history", "histories", lower_bound=True)
        dendrograms = _how_many(count.dendrograms, "distinct dendrogram", lower_bound=True)
        reason = f"{STOPPED[count.stopped]}, so both are lower bounds. {interface.advice(count.stopped)}"
        return ["At least ", histories, " and at least ", dendrograms, f". {reason}"]
    if count.histories == 1:
        return ["No minimum is tied, so there is 1 history and 1 dendrogram."]
    return [whole(count.histories), " histories give ", _how_many(count.dendrograms, "distinct dendrogram"), "."]


def _how_many(count: int, noun: str, plural: str = "", *, lower_bound: bool = False) -> Span:
    return [whole(count, lower_bound=lower_bound), " ", noun if count == 1 else plural or f"{noun}s"]


def histories_table(histories: Sequence[History], dendrograms: Sequence[History] = ()) -> Table:
    numbers = Numbers(heights_of(histories), histories[0].setting.data.tolerance)
    trees = list(dict.fromkeys(history.dendrogram for history in (*dendrograms, *histories)))
    rows = [
        row(str(i), merge_sequence(history, numbers), str(trees.index(history.dendrogram) + 1))
        for i, history in enumerate(histories, 1)
    ]
    return Table("histories", "Every history", ["History", "Clusters formed, in order", "Dendrogram"], rows)


def dendrograms_table(histories: Sequence[History]) -> Table:
    rows = [row(str(i), in_brackets(history)) for i, history in enumerate(histories, 1)]
    return Table("dendrograms", "Distinct dendrograms", ["Dendrogram", "Nested brackets"], rows)


def multidendrogram_blocks(tree: Multidendrogram, height: Exact | None = None) -> list[Block]:
    names, fusions = Names(tree.setting), tree.fusions[-MAX_LISTED:]
    bands = [(height_of(fusion.closest), height_of(fusion.farthest)) for fusion in fusions]
    numbers = Numbers((value for band in bands for value in band), tree.setting.data.tolerance)
    rows = [
        row(
            some([names.cluster(part, 3) for part in fusion.parts], _LABELS_SHOWN),
            numbers.full(low),
            numbers.full(high) if fusion.has_band else "no band",
        )
        for fusion, (low, high) in zip(fusions, bands, strict=True)
    ]
    caption = "Fusions" if len(fusions) == len(tree.fusions) else "The last fusions"
    table = Table("fusions", caption, ["Clusters that join", "Height", "Top of the band"], rows)
    return [table, Figure("multidendrogram", lay_out_multidendrogram(tree, height=height))]


def _parting_blocks(cut: Cut) -> list[Block]:
    parting, names = cut.parting, Names(cut.setting)
    assert parting
    height = number(height_of(parting.first.dissimilarity))
    first, second = names.pair(parting.first.pair, "with"), names.pair(parting.second.pair, "with")
    opening = f"Two histories prove the verdict. They first differ at a tie in step {parting.step:,}, at height "
    blocks: list[Block] = [say(opening, height, f". One merges {first}. The other merges {second}.")]
    if len(cut.setting.data) <= SMALL:
        numbers = Numbers(heights_of(cut.witnesses), cut.setting.data.tolerance)
        rows = [
            row(name, merge_sequence(h, numbers), names.partition(h.cut(clusters=cut.clusters, height=cut.height)))
            for name, h in zip(WITNESSES, cut.witnesses, strict=True)
        ]
        blocks.append(Table("witnesses", "The two histories", ["", "Clusters formed, in order", "Partition"], rows))
    return blocks


def _agreement_blocks(agreement: Agreement, interface: Interface) -> list[Block]:
    least, middle, greatest = agreement.ari
    bands = defaultdict(list)
    for label, share in sorted(agreement.objects.items(), key=lambda item: -item[1]):
        bands[next(name for name, bottom in _BANDS.items() if share >= bottom)].append(label)
    rows = [row(name, f"{len(labels):,}", some(labels, _LABELS_SHOWN - 2)) for name, labels in bands.items()]
    overall = (
        f"In a sample of {agreement.histories} histories with ties broken at random, the adjusted Rand index with this "
        f"partition runs from {least:.2f} to {greatest:.2f}, with a median of {middle:.2f}. "
        "The index is 1 for equal partitions, and about 0 for unrelated ones."
    )
    table = Table("agreement", "How often an object stays with its cluster", ["Histories", "Objects", "Labels"], rows)
    caveat = f"These are shares of a sample, not probabilities. {interface.each_share} has the share for each object."
    return [say(overall), table, say(caveat)]


def _stable_groups(cut: Cut) -> Block:
    together = tuple(group for group in cut.stable_groups if len(group) > 1)
    caption = "Groups that stay together in every history" if cut.exhaustive else "Groups proved to stay together"
    if len(cut.setting.data) > SMALL and any(len(group) > 2 for group in together):
        return _groups_table(together, "stable-groups", caption)
    return say(f"{caption}: {some(list(map(Names(cut.setting).cluster, together)), _LABELS_SHOWN) or 'none'}.")


def _movers(cut: Cut) -> Block:
    moving = f"{some(cut.movers, 2 * SMALL)}. The partitions found agree on all the others."
    if cut.exhaustive:
        return say(f"Objects that move: {moving}")
    bound = f"The list is unfinished, so there is only a lower bound on how many move: {cut.fewest_movers:,}."
    return say(f"Objects that move so far: {moving} {bound}")


def _groups_table(groups: Partition, name: str, caption: str) -> Table:
    several = sorted((group for group in groups if len(group) > 1), key=len, reverse=True)
    rows = [row(f"{len(group):,}", some(group, _LABELS_SHOWN - 2)) for group in several[:MAX_LISTED]]
    if alone := [group[0] for group in groups if len(group) == 1]:
        rows.append(row("1 each" if alone[1:] else "1", some(alone, _LABELS_SHOWN - 2)))
    if len(several) > MAX_LISTED:
        caption += f", with the {MAX_LISTED} largest of {len(groups):,}"
    return Table(name, caption, ["Size", "Members"], rows)


def _sizes(partition: Partition) -> str:
    runs = sorted(Counter(map(len, partition)).items(), reverse=True)
    return some([f"{size:,} ({times:,} times)" if times > 1 else f"{size:,}" for size, times in runs], SMALL)
