"""Following a student's merges along their own branch, as far as the first wrong step."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, islice, takewhile

from ...core.errors import InputError, NotEligible
from ...core.exact import ZERO, Exact
from ...core.history import History
from ...core.labels import Pair, some
from ...core.linkages import LINKAGES
from ...core.steps import SMALL, Merge, Step
from ...present.explain.document import Block, plain
from ...present.explain.numbers import MAX_OBJECTS_EXACT, Numbers, height_of, number
from ...present.explain.words import Names, counted, listed, sentence_case
from ...present.explain.worked import matrix_table, merges_table, numbers_for, update_sentences
from ...problem import Problem
from ...typed_numbers import MIN_DECIMALS, TypedNumber
from ..practice.number_mistakes import Mistake, last_update, update_mistakes, wrong_linkage
from ..practice.question import minimum_phrase
from .claims import Claim, read_work
from .result import Finding
from .routes import Met, routes


def check_work(problem: Problem, text: str) -> Finding:
    """The verdict on merges as someone wrote them. Text with no clear reading raises an InputError.

    >>> from tutorial_engine import load_example
    >>> problem = load_example("average-divergence").problem
    >>> check_work(problem, "AC 1, ACD 1.1").verdict, check_work(problem, "AC 1, ACD 1.1, ABCD 1.525").failed_at
    ('Valid so far', 3)
    """
    claims, markers = read_work(text, problem.data.row_labels), []
    scales = [_Scale("")]
    if (top := problem.data.self_similarity) is not None:
        scales.append(_Scale(" Your heights are read as similarities.", -1, top))
    elif any(height.value < 0 for claim in claims for height in claim.heights):
        raise InputError("A height cannot be negative, unless the data are read as similarities.")
    # In Newick, it is the path from leaf to leaf that is as long as the dissimilarity.
    if problem.linkage in ("average", "weighted") or any(claim.heights[1:] for claim in claims):
        scales.append(_Scale(" Your heights are read as half the dissimilarity, as in a UPGMA tree.", 0.5))
    for history, met in routes(problem, list(takewhile(lambda claim: not claim.stray, claims))):
        for scale in scales:
            markers.append(marker := _Marker(problem, history, met, scale))
            if len(marker.right) == len(claims):
                return marker.finding(claims)
    return max(markers, key=lambda marker: (len(marker.right), len(marker.met))).finding(claims)


@dataclass(frozen=True)
class _Scale:
    """How a course writes a height."""

    remark: str
    factor: float = 1
    zero: Exact = ZERO

    def __call__(self, dissimilarity: Exact | float) -> Exact:
        return self.zero + Exact.of(dissimilarity) * Exact.of(self.factor)

    def shown(self, merge: Merge, beside: TypedNumber) -> str:
        right = self(height_of(merge.dissimilarity))
        return plain(Numbers([abs(right), abs(beside.value)]).full(right))


class _Marker:
    """Marks the work against one history, on one scale."""

    def __init__(self, problem: Problem, history: History, met: Met, scale: _Scale) -> None:
        self.problem, self.history, self.met, self.scale = problem, history, met, scale
        self.names, self.small = Names(problem.setting), len(problem.data) <= SMALL
        self.right = list(takewhile(lambda claim: self._at_once(claim) and not self._misses(claim), met))

    def finding(self, claims: Sequence[Claim]) -> Finding:
        complete = sum(len(claim.parts) - 1 for claim in claims) == len(self.history.merges)
        made = sorted(index for claim in self.right for index in self.met[claim])
        for place, claim in enumerate(self.right, 1):
            if claim.splits:
                whole = self.names.pair(self._merges(claim)[-1].pair, "+")
                raise InputError(f"Merge {place} is unclear. {self._split(claim)}If you mean {whole}, write that.")
        caption = "Your valid merges" if len(made) <= SMALL else "Your last valid merges"
        shown = [index + 1 for index in made[-SMALL:]]
        details: list[Block] = [merges_table(self.history, shown, caption, "your-merges")] if shown else []
        if len(self.right) == len(claims):
            return Finding(None, " ".join(self._approval(len(made))) + self.scale.remark, complete, details=details)
        claim = next(claim for claim in (*self.met, *claims) if claim not in self.right)
        if claim.doubt:
            raise InputError(claim.doubt)
        first_open, place = min({*range(len(made) + 1)} - {*made}), len(self.right) + 1
        step = next(islice(self.history.replay(), first_open, None))
        if self.small:
            details.append(replace(matrix_table(step, numbers_for([step])), name="your-matrix"))
        reason = f"Step {place} is the first wrong step. {self._split(claim)}{self._fault(claim, step)}"
        return Finding(place, reason + self.scale.remark, complete, details=details)

    def _merges(self, claim: Claim) -> list[Merge]:
        return [self.history.merges[index] for index in self.met[claim]]

    def _at_once(self, claim: Claim) -> bool:
        """Shorthand may leave out a merge at its own height, or one that a tie among its parts leaves open."""
        *earlier, last = self._merges(claim)
        return all(
            self.problem.setting.tolerance.limit(merge.height) >= last.height
            or (merge.contested and sum({*a, *b} <= {*last.cluster} for a, b in merge.first_eligible) > 1)
            for merge in earlier
        )

    def _misses(self, claim: Claim) -> list[TypedNumber]:
        merge = self._merges(claim)[-1]
        off = [height for height in claim.heights if not height.stands_for(self.scale(height_of(merge.dissimilarity)))]
        return [height for height in off if not self._is_exact(height, merge)]

    def _is_exact(self, height: TypedNumber, merge: Merge) -> bool:
        right = Exact.of(height_of(merge.dissimilarity))
        noise = self.problem.data.tolerance.limit(right) - right
        return replace(height, decimals=None, carried=noise).stands_for(self.scale(right))

    def _split(self, claim: Claim) -> str:
        whole = claim.splits and self.names.cluster(claim.splits)
        return f"It names only part of {whole}, which stays whole once it has formed. " if whole else ""

    def _approval(self, made: int) -> Iterator[str]:
        yield "Each merge joins a closest pair."
        for place, claim in islice(((i, claim) for i, claim in enumerate(self.right, 1) if claim.parts[2:]), 5):
            each = [f"{self.names.pair(m.pair, '+')} at {plain(number(m.height))}" for m in self._merges(claim)]
            yield f"Step {place} is short for {counted(len(each), 'merge')}, such as {some(each, 5)}."
        if doubts := list(self._too_few_digits()):
            yield f"No height is wrong, but you give too few digits to rule out a mistake: {some(doubts, 5)}."
        elif any(given := [bool(claim.heights) for claim in self.right]):
            yield "Each height is right." if all(given) else "Each height that you give is right."
        if ties := [str(i) for i, claim in enumerate(self.right, 1) if any(m.tied for m in self._merges(claim))]:
            steps = f"steps {listed(ties) if len(ties) <= SMALL else some(ties, 5)}" if ties[1:] else f"step {ties[0]}"
            yield f"Because of a tie at {steps}, other answers are valid too."
        if left := len(self.history.merges) - made:
            yield f"{counted(left, 'merge')} to go."

    def _too_few_digits(self) -> Iterator[str]:
        """Heights that are correctly rounded, but have under two significant digits or fit a mistake as well."""
        for place, claim in enumerate(self.right, 1):
            merge = self._merges(claim)[-1]
            for height in (height for height in claim.heights[:1] if not self._is_exact(height, merge)):
                mistakes = self._mistakes(self.met[claim][-1], merge.pair, height) if self.small else {}
                if abs(height.value) * 10 ** (height.decimals or 0) < 10 or set(mistakes) - {merge.height}:
                    yield f"{height.text} for {self.scale.shown(merge, height)} at step {place}"

    def _fault(self, claim: Claim, step: Step) -> str:
        if claim.stray:
            current = [self.names.cluster(cluster) for cluster in step.clusters]
            shown = listed(current) if len(current) <= SMALL else some(current, SMALL)
            stray = self.names.cluster(claim.stray)
            return f"It names {stray}, which is not a cluster at this step. The current clusters are {shown}."
        if claim in self.met and len({height_of(merge.dissimilarity) for merge in self._merges(claim)}) == 1:
            return self._wrong_height(claim, step)
        return self._several_at_once(claim, step) if claim.parts[2:] else self._not_closest(claim, step)

    def _several_at_once(self, claim: Claim, step: Step) -> str:
        within = [pair for pair in step.merge.first_eligible if set(pair) <= set(claim.parts)]
        for first, second in combinations(within, 2):
            if set(first) & set(second):
                advice = f"Merge either {self.names.pair(first)}, or {self.names.pair(second)}. Then update"
                return f"That merges two overlapping pairs at once. {advice} and look for the minimum again."
        fault = f"That joins {len(claim.parts):,} clusters at once, and a merge joins two."
        return f"{fault} {sentence_case(minimum_phrase(step))}." if self.small else fault

    def _not_closest(self, claim: Claim, step: Step) -> str:
        pair, made, why = (claim.parts[0], claim.parts[1]), step.number - 1, []
        numbers = Numbers([apart := self.history.between(*pair), step.minimum])
        minimum = f"the minimum is {plain(numbers.cell(step.minimum))}, for {self.names.pair(step.merge.pair, 'with')}"
        if self.small:
            minimum = minimum_phrase(step, numbers)
        if not claim.heights:
            why = [words for _, words in self._linkage_mistakes(made, pair)][:1]
        elif not (height := claim.heights[0]).stands_for(self.scale(apart)):
            why = [f"You have {height.text}. {words}" for words in self._mistakes(made, pair, height).values()][:1]
        fault = f"{self.names.pair(pair)} are {plain(numbers.cell(apart))} apart, but {minimum}."
        return f"{fault} {why[0] if why else 'That passes over a closest pair.'}"

    def _wrong_height(self, claim: Claim, step: Step) -> str:
        merge, height = self._merges(claim)[-1], self._misses(claim)[0]
        pair, right = merge.pair, self.scale(height_of(merge.dissimilarity))
        sentences = [f"{self.names.pair(pair)} merge at {self.scale.shown(merge, height)}, not at {height.text}."]
        if mistakes := list(self._mistakes(self.met[claim][-1], pair, height).values()):
            sentences.append(" A second mistake gives the same digits. ".join(mistakes[:2]))
        elif height.stands_for(right, min_decimals=0):
            sentences.append(f"That is rounded too far. Give {MIN_DECIMALS} decimals or more.")
        elif height.stands_for(right / 2):
            sentences.append("That is half of it. Halves count only in every step of average or weighted linkage.")
        elif abs(float(height.value) - float(right)) <= min(0.015, float(right) / 50):
            sentences.append("That is close. Round only at the end, and to the nearest digit.")
        if self.small and (last := last_update(self.history, pair)):
            sentences.append(update_sentences(self.history, *last, numbers_for([last[0], step])))
        return " ".join(sentences)

    def _mistakes(self, made: int, pair: Pair, height: TypedNumber) -> dict[Exact, str]:
        """The wrong values that give this height, for a pair that merges after so many others."""
        if len(pair[0] + pair[1]) > MAX_OBJECTS_EXACT:
            return {}
        squared, square = self.problem.setting.rule.squared, self.history.between(*pair).squared
        known, fitting = list[Mistake](), dict[Exact, str]()
        if last := last_update(self.history, pair):
            known += update_mistakes(*last)
        elif self.problem.data.metric == "euclidean" or squared:
            known.append((square(), "That is the square of the distance. Take its root."))
        if self.problem.linkage == "ward" and squared:
            known += [(square() / 2, "That is the rise in the sum of squares. The height is the root of twice that.")]
        for wrong, words in (*known, *self._linkage_mistakes(made, pair)):
            if height.stands_for(self.scale(wrong)):
                fitting.setdefault(wrong, words)
        return fitting

    def _linkage_mistakes(self, made: int, pair: Pair) -> Iterator[Mistake]:
        """Its height under each other linkage that allows these merges. That finds a slip in an earlier update."""
        pairs = [(a[0], b[0]) for a, b in (*(merge.pair for merge in self.history.merges[:made]), pair)]
        for linkage, rule in LINKAGES.items() if len(self.problem.data) <= MAX_OBJECTS_EXACT else ():
            if linkage != self.problem.linkage and (self.problem.setting.rule.squared or not rule.squared):
                with suppress(NotEligible):
                    history = Problem(self.problem.data, linkage).history(*pairs)
                    yield history.merges[made].height, wrong_linkage(self.problem.linkage, linkage)
