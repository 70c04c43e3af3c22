"""What a verdict alone would hide: a part played by rounding or by the tolerance, or a badly placed height.

The last two are settled by asking for a second, slightly different cut.
"""

from dataclasses import replace
from fractions import Fraction
from math import ceil, isclose, log10

from ...core.labels import some
from ...core.lineage import ESTIMATE_ERROR
from ...core.steps import SMALL
from ...core.tolerance import EXACT
from ...core.verdict import Cut
from ...problem import Problem
from .advice import Interface
from .document import Block, Span, say
from .numbers import Numbers, height_of
from .words import Names, counted, width_of

_A_HAIR = Fraction(1, 10**30)

_CEILINGS = {
    "hamming": (1, "Hamming distance is the share of columns that differ, not their number, so it is at most 1"),
    "jaccard": (1, "Jaccard distance is a share, so it is at most 1"),
    "braycurtis": (1, "Bray-Curtis distance is at most 1 unless values are negative"),
    "cosine": (2, "Cosine distance is at most 2"),
    "correlation": (2, "Correlation distance is at most 2"),
}


def rounding_blocks(cut: Cut, interface: Interface) -> list[Block]:
    if not cut.rounding or cut.rounding.safe:
        return []
    width, other = width_of(cut.rounding), cut.rounding.partition
    doubt: list[Span] = [f"Rounding can hide a tie between values up to {width} apart."]
    if cut.rounding.values:
        first, second = cut.rounding.values
        decimals = max(2, 1 + ceil(-log10(abs(first - second) or 1e-9)))  # Enough to show how far apart they are.
        doubt.append(f" Here {round(first, decimals):.15g} and {round(second, decimals):.15g} are that close.")
    if not other:
        doubt.append(" Whether that could change the cut was not settled.")
    elif len(cut.setting.data) <= SMALL:
        doubt += [" With such a tie, the cut can be ", Names(cut.setting).partition(other), " instead."]
    else:
        movers = replace(cut, partitions=(cut.partitions[0], other)).movers
        doubt.append(f" With such a tie, {counted(len(movers), 'object')} can move: {some(movers, 6)}.")
    exact, allowing = interface.exact_numbers, interface.tolerance % width
    return [say(*doubt), say(f"Use {exact} to declare the numbers exact, or {allowing} to let such values tie.")]


def remarks(cut: Cut, interface: Interface) -> list[str]:
    budget = 0 if cut.stopped == "interrupt" else interface.remark_seconds
    found = _above_the_metric(cut) or _merge_at_the_height(cut, budget), _tolerance(cut, interface, budget)
    return [remark for remark in found if remark]


def _above_the_metric(cut: Cut) -> str | None:
    if cut.height is None or cut.setting.data.metric not in _CEILINGS:
        return None
    ceiling, reason = _CEILINGS[cut.setting.data.metric]
    if cut.height < ceiling or any(len(partition) > 1 for partition in cut.partitions):
        return None
    return f"{reason}. No two objects are farther apart than this height, so check its scale."


def _merge_at_the_height(cut: Cut, budget: float | None) -> str | None:
    """If some history has a merge at the height, a cut just below it can give a partition that is not on the list."""
    setting, tolerance = cut.setting, cut.setting.tolerance
    if cut.height is None or not cut.exhaustive or cut.rounding:
        return None
    # The cut at `lower` takes in every merge that is more than one tolerance below the height.
    lower = (cut.height * (1 - tolerance.relative - _A_HAIR) - 2 * tolerance.absolute) / (1 + tolerance.relative)
    if lower <= 0 or (setting.rule.picks and _as_typed(cut)):
        return None
    problem = Problem(setting.data, setting.linkage, tolerance=tolerance, unsquared=setting.unsquared)
    below = problem.cut(height=lower, list_all=bool(cut.witnesses), budget=budget)
    unlisted = set(below.partitions) - set(cut.partitions)
    place = "within the tolerance of this height" if tolerance else "exactly at this height"
    if not unlisted:
        unchecked = f"If a merge lies {place}, floating-point programs may put it on either side. That was not checked."
        return None if below.exhaustive else unchecked
    computed = {cluster for partition in cut.partitions for cluster in partition if len(cluster) > 2}
    if _as_typed(cut) and all(map(computed.issubset, unlisted)):
        return None  # Only pairs of objects merge here, at values that no program has to compute.
    return (
        f"In at least one history a merge lies {place}, and the cut includes it. A program that works in floating "
        "point may put it on either side, perhaps by row order, and so give a partition that is not listed here. "
        "A height between two merges is safer."
    )


def _as_typed(cut: Cut) -> bool:
    """Whether every program starts from the same dissimilarities."""
    return cut.setting.data.metric is None and not cut.setting.tolerance


def _tolerance(cut: Cut, interface: Interface, budget: float | None) -> str | None:
    setting = cut.setting
    if not cut.witnesses or setting.tolerance in (EXACT, setting.data.tolerance):
        return None
    problem = Problem(setting.data, setting.linkage, tolerance=0, unsquared=setting.unsquared)
    strict = problem.cut(clusters=cut.clusters, height=cut.height, list_all=False, budget=budget)
    without, use = f"With {interface.tolerance % 0}, which compares the digits as given,", _use_at_the_parting(cut)
    if strict.verdict == "not unique":
        return f"The tolerance is not the cause. {without} the cut is still not unique."
    if strict.verdict == "undecided":
        return f"The tolerance may be what makes this cut ambiguous. {use}{without} it might be unique."
    return f"The tolerance is what makes this cut ambiguous. {use}{without} the cut is unique."


def _use_at_the_parting(cut: Cut) -> str:
    assert cut.parting
    first, second = cut.parting.first.dissimilarity, cut.parting.second.dissimilarity
    if first.at_most(second) and second.at_most(first):
        return ""
    # An estimate serves only if it is far from the other value.
    close = isclose(first.estimate, second.estimate, rel_tol=1000 * ESTIMATE_ERROR)
    values = [value.exact if close else height_of(value) for value in (first, second)]
    one, other = map(Numbers(values).rounded, values)
    return f"In step {cut.parting.step:,} it lets {one} and {other} tie. "
