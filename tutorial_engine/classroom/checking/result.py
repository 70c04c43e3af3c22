"""What a check finds."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...present.explain.document import Block, Strong, say


@dataclass(frozen=True)
class Finding:
    failed_at: int | None
    """The first wrong step, counting from 1."""
    reason: str
    """The finding, in a few sentences."""
    complete: bool = True
    """Whether the merges go on until one cluster is left."""
    fits: Sequence[str] = ()
    """The other linkages and conventions under which a saved tree is valid."""
    details: Sequence[Block] = ()

    @property
    def valid(self) -> bool:
        return self.failed_at is None

    @property
    def verdict(self) -> str:
        if not self.valid:
            return "Not valid"
        return "Valid" if self.complete else "Valid so far"

    @property
    def blocks(self) -> list[Block]:
        return [say(Strong(f"{self.verdict}."), f" {self.reason}"), *self.details]
