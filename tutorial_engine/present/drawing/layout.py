"""Where the lines of a dendrogram go. Leaves stand at x = 0, 1, 2 and so on, and y is the height."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Literal

Mark = Literal["", "tied", "contested"]


@dataclass(frozen=True)
class Link:
    """One merge: a bar at its height, with a leg down to each part."""

    legs: Sequence[tuple[float, float]]
    """The x and the height of each part."""
    height: float
    text: str
    """The height in print, if there is room for it."""
    below_cut: bool = True
    mark: Mark = ""
    band_top: float | None = None


@dataclass(frozen=True)
class Movement:
    """How the leaves fare over several partitions."""

    places: Sequence[tuple[int, ...]]
    """For each leaf, the number of its cluster in each partition."""
    moves: Sequence[float]
    """For each leaf, the share of a sample in which it moves. With no sample, 1 for a mover and 0 for the rest."""
    sampled: bool
    caption: str


@dataclass(frozen=True)
class TreeLayout:
    leaves: Sequence[str]
    links: Sequence[Link]
    top: float
    """The greatest height that the axis must show."""
    alt: str
    title: str = ""
    cut: float | None = None
    """The height of the cut line. A cut among tied or inverted merges has none."""
    cut_text: str = ""
    clusters: Sequence[tuple[int, int]] = ()
    """The first and last leaf of each cluster of the cut."""
    movement: Movement | None = None

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Round heights from zero to the top, or just past it."""
        step = tick_step(self.top or 1)
        steps = ceil(round((self.top or 1) / step, 9))
        return [(i * step, f"{i * step:.12g}") for i in range(steps + 1)]

    @property
    def upright_labels(self) -> bool:
        return len(self.leaves) * (max(map(len, self.leaves)) + 1) <= 44


def tick_step(extent: float) -> float:
    """The smallest round step that covers the extent in six."""
    power = 10.0 ** floor(log10(extent / 6))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if extent / (power * factor) <= 6.001)


def shortened(label: str) -> str:
    """A label that leaves room for the figure. Both ends stay, since either may be what tells it apart."""
    return label if len(label) <= 30 else f"{label[:16]}...{label[-11:]}"
