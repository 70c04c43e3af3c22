"""What is clustered, how, and where to cut."""

from dataclasses import dataclass, replace
from functools import cached_property

from .dissimilarities import Dissimilarities, Number
from .errors import InputError
from .exact import Exact
from .linkages import LINKAGES, Linkage
from .tolerance import Tolerance


@dataclass(frozen=True)
class Setting:
    """What was clustered, and how. Every result carries one."""

    data: Dissimilarities
    linkage: str
    tolerance: Tolerance
    unsquared: bool = False
    """Whether an update that is meant for squares is applied to the values as given."""

    @cached_property
    def rule(self) -> Linkage:
        """The linkage itself, where `linkage` is its name."""
        return replace(LINKAGES[self.linkage], squared=False) if self.unsquared else LINKAGES[self.linkage]


@dataclass(frozen=True)
class Where:
    """The place of a cut: a number of clusters, or else a height."""

    clusters: int | None
    height: Exact | None

    @staticmethod
    def checked(objects: int, clusters: int | None, height: Number | Exact | None) -> "Where":
        if clusters is None and height is not None:
            return Where(None, checked_height(height))
        if clusters is None or height is not None:
            raise InputError("A cut needs either a number of clusters or a height, and not both.")
        if clusters not in range(1, objects + 1):
            raise InputError(f"Cannot cut {objects:,} objects into {clusters} clusters. Choose from 1 to {objects:,}.")
        return Where(int(clusters), None)


def checked_height(height: Number | Exact) -> Exact:
    if not 0 <= height < 10**200:
        raise InputError("The height of a cut must be a finite number, zero or more.")
    return Exact.of(height)
