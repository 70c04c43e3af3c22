"""Names and stock phrases, so that one thing always gets one term."""

from collections.abc import Iterable, Sequence

from ...core.budget import Progress
from ...core.history import History
from ...core.labels import Cluster, Pair, Partition, some
from ...core.linkages import LINKAGES
from ...core.setting import Setting
from ...core.steps import SMALL
from ...core.verdict import Cut, Rounding
from .document import Block, Span, Together, joined, plain, say
from .numbers import decimal, number


class Names:
    """Clusters are written "AB" if every label is one letter, and otherwise "{Oslo, Rome}"."""

    def __init__(self, setting: Setting) -> None:
        self._letters = all(len(label) == 1 and label.isalpha() for label in setting.data.labels)
        self._small = len(setting.data) <= SMALL

    def cluster(self, cluster: Cluster, limit: int = SMALL) -> str:
        if self._letters or len(cluster) == 1:
            return "".join(cluster)
        return "{" + some(cluster, limit) + "}"

    def pair(self, pair: Pair, word: str = "and") -> str:
        return f" {word} ".join(self.cluster(cluster, SMALL if self._small else 1) for cluster in pair)

    def partition(self, partition: Partition) -> Together:
        return with_bars(map(self.cluster, partition))


def with_bars(clusters: Iterable[str]) -> Together:
    """ "AB | C". A line never breaks before a bar."""
    return Together(joined(map(Together, clusters), (Together(" |"), " ")))


def in_brackets(history: History) -> Together:
    """ "((A, B), C)"."""
    return history.folded(Together, lambda first, second: Together(("(", first, ", ", second, ")")))


def listing(items: Sequence[Span], word: str = "and") -> Span:
    """ "A", "A and B", or "A, B and C". Phrases get a comma before the last, and names of clusters do not."""
    comma = "," if any(isinstance(item, str) and " " in item and "{" not in item for item in items) else ""
    return (*joined(items[:-1], ", "), f"{comma} {word} ", items[-1]) if len(items) > 1 else tuple(items)


def listed(items: Sequence[Span], word: str = "and") -> str:
    return plain(listing(items, word))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else noun + 's'}"


def linkage_name(linkage: str) -> str:
    return sentence_case(linkage) if LINKAGES[linkage].proper_name else linkage


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def where(cut: Cut) -> str:
    """ "into 2 clusters" or "at height 1.5"."""
    if cut.height is None:
        return f"into {counted(cut.clusters or 0, 'cluster')}"
    return f"at height {plain(number(cut.height)) if cut.height.fraction is None else decimal(cut.height.fraction)}"


def tolerance_phrase(setting: Setting) -> str:
    tolerance = setting.tolerance
    share = float(tolerance.relative)
    parts = []
    if share:
        parts.append(f"{100 * share:g}% of the minimum" if share > 1e-5 else f"{share:g} times the minimum")
    if tolerance.absolute:
        parts.append(f"{float(tolerance.absolute):g}")
    return f"a tolerance of {' plus '.join(parts)}"


def width_of(rounding: Rounding) -> str:
    return f"{float(rounding.tolerance.absolute):g}"


def notes(setting: Setting) -> list[str]:
    """What was skipped or assumed."""
    data, sentences = setting.data, list(setting.data.notes)
    if setting.unsquared:
        sentences.append(f"The {linkage_name(setting.linkage)} update is applied to the values, not to their squares.")
    if setting.rule.squared and data.metric is None:
        sentences.append(f"{sentence_case(setting.linkage)} linkage treats these values as Euclidean distances.")
    if data.metric == "jaccard" and (data.points is None or set().union(*data.points) - {0, 1}):
        sentences.append("Jaccard distance counts every value other than 0 as present, whatever its size.")
    return sentences


def method_name(setting: Setting) -> str:
    """ "average linkage" or "unsquared Ward linkage"."""
    name = f"{linkage_name(setting.linkage)} linkage"
    return f"unsquared {name}" if setting.unsquared else name


def preamble(setting: Setting, *, with_statement: bool = True) -> list[Block]:
    """How the input was read, which every result states."""
    data = setting.data
    kind, *details = data.phrases
    kind += f" ({some(data.columns, 8)})" if data.columns else ""
    opening = f"{', '.join([counted(len(data), 'object'), kind, *details])}. {sentence_case(method_name(setting))}."
    if setting.tolerance:
        opening += f" Values tie within {tolerance_phrase(setting)}."
    statement = [data.statement] if with_statement and data.statement else []
    return list(map(say, [opening, *statement, *notes(setting)]))


def progress_sentence(progress: Progress) -> str:
    subject = f" at k = {progress.clusters}" if progress.clusters else ""
    if progress.cuts_found > 1:
        found = f"{progress.cuts_found:,} partitions so far"
        return f"Not unique{subject}, proved. {found}, {progress.seconds:.0f} s."
    return f"Searching{subject}, {progress.seconds:.0f} s."
