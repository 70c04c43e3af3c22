"""Why a search stopped, and what to do about it, in the terms of the interface that the reader is using."""

from dataclasses import dataclass

from ...core.budget import MAX_BYTES, Stop

BRIEFLY = 2.0
"""Seconds that a reader will wait for a remark."""

STOPPED: dict[Stop, str] = {
    "time": "The time budget ran out",
    "memory": f"The search ran out of memory (its limit is {MAX_BYTES / 10**9:g} GB)",
    "interrupt": "The search was interrupted",
    "too many": "There are too many to list",
    "proved": "The search stopped at the first proof",
    "sampled": "The list is too long to finish quickly",
}


@dataclass(frozen=True)
class Interface:
    """How a reader asks for each of these things, and how long they can be kept waiting."""

    more_time: str
    past_the_proof: str
    past_the_sample: str
    tolerance: str
    """A pattern, with %s for the value."""
    exact_numbers: str
    whole_list: str
    each_share: str
    remark_seconds: float | None = None
    """The time for each search that a remark needs. A built page must not depend on a clock, and so sets none."""

    def advice(self, reason: Stop) -> str:
        return {
            "time": self.more_time,
            "memory": "More time would not help. Fewer objects might, or a smaller tolerance if there is one.",
            "interrupt": "Ask again, and let it run.",
            "too many": "More time would not list more.",
            "sampled": self.past_the_sample,
            "proved": self.past_the_proof,
        }[reason]


COMMAND = Interface(
    more_time="A larger --budget allows more time.",
    past_the_proof="Leave out --first-proof to list more.",
    past_the_sample="--list-all goes on listing.",
    tolerance="--tolerance %s",
    exact_numbers="--tolerance 0",
    whole_list="JSON output",
    each_share="CSV or JSON output",
)
PYTHON = Interface(
    more_time="Pass a larger budget, or budget=None for no limit.",
    past_the_proof="Leave out list_all=False to list more.",
    past_the_sample="Pass list_all=True to go on listing.",
    tolerance="tolerance=%s",
    exact_numbers="tolerance=0",
    whole_list="The attribute partitions",
    each_share="The attribute agreement.objects",
    remark_seconds=BRIEFLY,
)
PLAYGROUND = Interface(
    more_time='For more time, raise "Seconds" under "More options".',
    past_the_proof='To list more, enter that k under "Clusters".',
    past_the_sample="The installed package can go on listing.",
    tolerance='"Tie within" set to %s',
    exact_numbers='the button "My numbers are exact"',
    whole_list="The download cut.json",
    each_share="The download cut.csv",
    remark_seconds=BRIEFLY,
)
