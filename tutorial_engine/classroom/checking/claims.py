"""Written work as a list of merges. Nothing here knows a dissimilarity, so the reading cannot favour an answer."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ...core.errors import InputError
from ...core.labels import Cluster, Partition, by_label, in_order
from ...typed_numbers import MAYBE_THOUSANDS, MIN_DECIMALS, TypedNumber, read_number
from .phrases import grouped, statements, within
from .tokens import EXAMPLE, Token

_WORKING = r"(?<![^=≈~])(?=[^=≈~√t]*[-−+*×·^²]|(?=[^=≈~]*\d[.,]\d)[^=≈~]*[+*×/√t])[^=≈~]*[=≈~]"
"""Working may use rounded values, so only its result counts. A fraction or a sum of roots is the height itself."""


@dataclass(frozen=True, eq=False)
class Claim:
    """One merge, as someone says that it happens."""

    parts: Partition
    turn: int
    """Its place in the order. The merges of a tree in brackets share one."""
    heights: Sequence[TypedNumber]
    """One or none, except that Newick's branch lengths give one through each part."""
    doubt: str = ""
    """What to say in place of "wrong", if it has a second reading."""
    splits: Cluster | None = None
    """A cluster that it names only in part, as "AB" does once AC has formed."""
    stray: Cluster | None = None
    """A side that is neither a current cluster nor one member, as "AB" is in "AB + C" once AC has formed."""


def read_work(text: str, labels: Sequence[str]) -> list[Claim]:
    """The merges in a text. Whatever is unclear raises an InputError.

    >>> [claim.parts for claim in read_work("AC 2, Merge AC and B", "ABC")]
    [(('A',), ('C',)), (('A', 'C'), ('B',))]
    """
    reader = _Reader(labels)
    for phrases, height in statements(text, labels):
        reader.read(phrases, height)
    if not reader.claims:
        raise InputError(f"The work holds no merges. {EXAMPLE}")
    return reader.claims


def _cluster(labels: Iterable[str]) -> Cluster:
    return tuple(sorted(set(labels), key=by_label))


def _heights(text: str | None) -> list[TypedNumber]:
    result = re.sub(_WORKING, "", text or "")
    return [read_number("(" * (result.count(")") - result.count("(")) + result)] if result else []


class _Reader:
    """Keeps the current clusters, which tell "AC, B" (one merge) from "AC, BD" (two)."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.claims: list[Claim] = []
        self._home: dict[str, Cluster] = {label: (label,) for label in labels}
        self._formed: dict[Cluster, Sequence[TypedNumber]] = {}

    def read(self, phrases: Sequence[Token], height: str | None) -> None:
        merge: list[Token] = []
        for phrase in phrases:
            parts, own = self._parts(merge), self._parts([phrase])
            may_be_height = len(parts) > 1 and phrase.text.isdigit() and {*phrase.labels} != {*sum(parts, ())}
            if may_be_height and not (height and phrase is phrases[-1]):
                self._merge(merge, phrase.text, unsure=not merge[-1].parts)
                merge = []
            elif (len(parts) > 1 and len(own) > 1 and not own <= parts) or len(merge) > 2 * len(self._home):
                self._merge(merge, None)
                merge = [phrase]
            else:
                merge.append(phrase)
        if merge:
            self._merge(merge, height, unsure=may_be_height or bool(MAYBE_THOUSANDS.search(height or "")))

    def _parts(self, phrases: Iterable[Token]) -> set[Cluster]:
        return {self._home[label] for phrase in phrases for label in phrase.labels}

    def _merge(self, phrases: Sequence[Token], height: str | None, *, unsure: bool = False) -> None:
        whole = phrases[0] if len(phrases) == 1 else grouped(phrases)
        parts, named = in_order(self._parts(phrases)), set(whole.labels)
        new = [group for group in within(whole) if _cluster(group.labels) not in self._formed]
        where = f"Cannot read merge {len(self.claims) + 1}, {whole.text[:60]!r}:"
        several, repeats = f"{where} it may be several merges. {EXAMPLE}", len(named) < len(whole.labels)
        if len(parts) < 2:
            raise InputError(f"{where} it names only one cluster. {EXAMPLE}")
        whole.height = whole.height or height
        unbroken = all(len(group.labels) == sum(map(len, self._parts([group]))) for group in (*new, whole))
        if new and unbroken and not repeats and re.search(r"\(|\{[^}]*\{|^\{\w\w+,", whole.text):
            return self._tree([*new, whole], several if len(named) < len(self._home) or phrases[2:] else "")
        if any(group.height for group in within(whole)) or height not in (None, whole.height):
            raise InputError(f"{where} it has more than one height. {EXAMPLE}")
        stray, partly = self._stray(whole, _cluster(sum(parts, ()))), [part for part in parts if {*part} - named]
        if not stray and any(len(named.intersection(part)) > 1 for part in partly):
            raise InputError(f"{where} it leaves out part of a cluster. Name all the members.")
        advice = 'Write "at" before each height, and use a decimal point and no thousands separator.'
        doubt = f"{where} {height} can be read in two ways. {advice}" if unsure else ""
        signs = set(re.findall(r"[-–+/&]|\band\b", whole.text.lower()))
        if parts[2:] and (phrases[1:] or repeats or (parts[3:] and signs - {"+"})):
            doubt = several
        splits = partly[0] if partly and not (signs or phrases[1:]) else None
        self._add(Claim(parts, len(self.claims), _heights(whole.height), doubt, splits, stray))

    def _tree(self, nodes: Sequence[Token], doubt: str) -> None:
        turn, is_newick = len(self.claims), any(len(part.labels) == 1 and part.height for part in nodes[0].parts)
        for node in nodes:
            heights = [self._top_of(part) for part in node.parts] if is_newick else _heights(node.height)
            self._add(Claim(in_order(self._parts([node])), turn, heights, doubt))

    def _top_of(self, branch: Token) -> TypedNumber:
        """The height that a branch reaches. Each length on the way up may have been rounded."""
        length = read_number(branch.height or "")
        if not (below := self._formed.get(_cluster(branch.labels))):
            return length
        height, carried = below[0].value + length.value, below[0].carried + Fraction(1, 2 * 10**MIN_DECIMALS)
        return replace(length, text=f"{float(height):g}", value=height, carried=carried)

    def _stray(self, whole: Token, union: Cluster) -> Cluster | None:
        groups = [_cluster(group.labels) for group in within(whole)]
        for group in groups:
            # "AB + C = ABC" names its result, and "((A, B), C) + D" what a current cluster grew from.
            is_result = group == union and len({self._home[x] for x in Counter(whole.labels) - Counter(group)}) > 1
            if not (is_result or (group in self._formed and self._home[group[0]] in groups)):
                return group
        return None

    def _add(self, claim: Claim) -> None:
        union = _cluster(sum(claim.parts, ()))
        self.claims.append(claim)
        self._formed[union] = claim.heights
        self._home.update(dict.fromkeys(union, union))
