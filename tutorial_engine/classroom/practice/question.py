"""What is asked about a problem, what can be answered, and the words for both."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ...core.exact import Exact
from ...core.labels import Partition
from ...core.setting import checked_height
from ...core.steps import Merge, Step
from ...present.explain.document import Block, Span, Strong, Together, joined, plain, say
from ...present.explain.numbers import Numbers
from ...present.explain.words import Names, listed, listing, sentence_case, with_bars

Ask = Literal["merges", "update", "height", "eligible", "partition", "statements", "between", "join"]
LETTERS = "ABCDE"


@dataclass(frozen=True)
class Question:
    ask: Ask
    form: Literal["options", "typed", "on paper"] = "options"
    step: int = 1
    """The step whose update, height or eligible pairs are asked for."""
    to: str = ""
    """For an update, the other cluster."""
    clusters: int | None = None
    height: float | None = None
    """A partition is cut at either `clusters` or `height`."""
    statements: Sequence[str] = ()
    """Three of the topics in `statements.py`, each with its argument, such as "unique-cut 2"."""
    pair: Sequence[str] = ()
    """The two clusters that a dissimilarity is between, or the two objects that join."""
    given: Literal["data", "dendrogram"] = "data"

    @property
    def where(self) -> dict[str, Any]:
        """The place of the cut, as the arguments of `History.cut` and its like."""
        return {"clusters": self.clusters, "height": None if self.height is None else checked_height(self.height)}


@dataclass(frozen=True, order=True)
class Answer:
    key: float | str
    """Puts options in order, and is what a typed answer is compared with."""
    text: Span
    feedback: Span
    """For a wrong answer, the mistake. For a right one, how to reach it."""


@dataclass(frozen=True)
class Marking:
    """A question in words, with every valid answer and the known wrong ones."""

    prompt: Sequence[Block]
    right: Sequence[Answer]
    wrong: Sequence[Answer]
    """The most tempting come first."""
    reasons: Sequence[Span] = ()
    """The paragraphs that open the solution, where the feedback on the right answers would be too dense."""

    @property
    def options(self) -> list[Answer]:
        """The valid answers, and mistakes to make up five. Neither their number nor their order tells them apart."""
        return sorted([*self.right, *self.wrong][: len(LETTERS)])

    def feedback(self, answer: Answer) -> Span:
        """What to say about an answer, which at a tie includes the other valid ones."""
        others = [other.text for other in self.right if other != answer]
        if not others or answer not in self.right:
            return answer.feedback
        verb = "are" if others[1:] else "is"
        return answer.feedback, " Because of a tie, ", listing(others), f" {verb} valid too."

    def key(self, letters: Mapping[Answer, str] = {}) -> Span:
        """The valid answers, with any letters that they have as options."""
        return joined([(f"({letters[each]}) " if letters else "", each.text) for each in sorted(self.right)], " or ")

    def explanation(self, letters: Mapping[Answer, str] = {}) -> list[Block]:
        tie = " A tie makes each of these valid." if self.right[1:] else ""
        reasons = self.reasons or [answer.feedback for answer in sorted(self.right)]
        return [say(Strong(["Answer: ", self.key(letters), "."]), tie), *map(say, reasons)]


def looks_like(value: float, others: Iterable[float]) -> bool:
    """Whether someone who works to two decimals could take it for one of the others."""
    return any(abs(value - other) <= 0.01 for other in others)


def shown(value: Exact) -> str:
    """A value as a matrix would show it: "4", "13/3 ≈ 4.33" or "≈2.24"."""
    return plain(Numbers([value]).cell(value))


def name(*clusters: Sequence[str]) -> str:
    """A cluster, "AB", or a pair of them, "AB and C"."""
    return " and ".join(map("".join, clusters))


def spelled(partition: Partition) -> Together:
    return with_bars(map(name, partition))


def route(merges: Sequence[Merge], remark: str, end: str = ".") -> str:
    """A sentence such as "After forming AB and then CD, the minimum is 4."."""
    if not merges:
        return f"{sentence_case(remark)}{end}"
    *earlier, last = (name(merge.cluster) for merge in merges)
    formed = f"{', '.join(earlier)} and then {last}" if earlier else last
    return f"After forming {formed}, {remark}{end}"


def minimum_phrase(step: Step, numbers: Numbers | None = None) -> str:
    names = Names(step.setting)
    minimum = plain(numbers.cell(step.minimum)) if numbers else shown(step.minimum)
    pairs = listed([names.pair(pair, "with") for pair in step.eligible])
    return f"the minimum is {minimum}, for {pairs}"
