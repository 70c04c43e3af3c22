"""The method and the verdict, as a paper would print them."""

from ...core.display import methods_sentence
from ...core.verdict import Cut
from ...version import __version__
from .words import counted, method_name, tolerance_phrase, where, width_of


@methods_sentence.register
def _methods(cut: Cut) -> str:
    setting = cut.setting
    place = where(cut) if cut.height is None else f"{where(cut)}, including merges at that height"
    tied = f", treating values as tied within {tolerance_phrase(setting)}" if setting.tolerance else ""
    reported = " In the partition reported, ties were broken by the order of the objects' labels."
    return (
        f"We performed agglomerative hierarchical clustering of {len(setting.data):,} objects with "
        f"{method_name(setting)}, using {setting.data.basis}, and cut the tree {place}. "
        f"We assessed the sensitivity of this partition to tied dissimilarities with tutorial-engine {__version__}"
        f"{tied}. {_ambiguity(cut) + reported if cut.witnesses or cut.stopped else _uniqueness(cut)}"
    )


def _uniqueness(cut: Cut) -> str:
    same = "Every way of breaking ties gave the same partition"
    if not cut.rounding:
        return f"{same}."
    near = f"dissimilarities within {width_of(cut.rounding)} of each other were treated as tied to allow for rounding"
    if cut.rounding.safe:
        return f"{same}, even when {near}."
    if cut.rounding.partition:
        return f"{same} for the values as recorded, but not when {near}."
    return f"{same} for the values as recorded. We did not establish whether rounding could have changed it."


def _ambiguity(cut: Cut) -> str:
    if not cut.witnesses:
        return "The search was incomplete: it found no other partition, but did not rule one out."
    found = f"Ties allowed {'' if cut.exhaustive else 'at least '}{len(cut.partitions):,} partitions"
    if not cut.agreement:
        moving = f"{'' if cut.exhaustive else 'at least '}{counted(cut.fewest_movers, 'object')}"
        return f"{found}, which differed in the assignment of {moving}."
    least, middle, greatest = cut.agreement.ari
    return (
        f"{found}. Over {cut.agreement.histories} runs with ties broken at random, the adjusted Rand index with the "
        f"partition reported ranged from {least:.2f} to {greatest:.2f} (median {middle:.2f})."
    )
