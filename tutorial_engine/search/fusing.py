"""Making the multidendrogram."""

from ..core.errors import InputError
from ..core.linkages import LINKAGES, Linkage
from ..core.multidendrogram import Fusion, Multidendrogram
from .forest import Forest, linked
from .histories import Recorder
from .pairs import Solver


def multidendrogram(solver: Solver) -> Multidendrogram:
    setting = solver.setting
    if not _can_fuse(setting.rule):
        *others, last = (name for name, linkage in LINKAGES.items() if _can_fuse(linkage))
        raise InputError(f"A multidendrogram needs {', '.join(others)} or {last} linkage.")
    forest, recorder, fusions = Forest(solver), Recorder(solver), []
    while len(forest) > 1:
        for group in sorted(linked(forest.eligible()), key=lambda group: group[0].first):
            closest = recorder.dissimilarity(min(forest.pairs_among(group)))
            farthest = recorder.dissimilarity(max(forest.pairs_among(group)))
            for node in group[1:]:
                pair = forest.pair(group[0].first, node.first)
                cluster = recorder.merge(pair, forest.merge(pair))
            fusions.append(Fusion(tuple(map(solver.labels, group)), cluster, closest, farthest))
    return Multidendrogram(setting, tuple(fusions))


def _can_fuse(linkage: Linkage) -> bool:
    """Whether the dissimilarities across two clusters say all, so that nothing depends on how a group is joined."""
    return linkage.depends_on == "members" and not linkage.uses_ab
