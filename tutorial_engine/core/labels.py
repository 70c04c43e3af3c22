"""Labels, and the clusters and partitions that are made of them."""

import re
from collections.abc import Iterable, Sequence

Cluster = tuple[str, ...]
"""The labels of its members, in label order."""
Pair = tuple[Cluster, Cluster]
Partition = tuple[Cluster, ...]

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
"""Control characters, lone surrogates, and the marks that reorder the text around them."""


def by_label(label: str) -> tuple[str, str]:
    """The sort key for label order. Digits sort by value, so P2 comes before P10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), label), label


def union(a: Cluster, b: Cluster) -> Cluster:
    return tuple(sorted(a + b, key=by_label))


def in_order(clusters: Iterable[Cluster]) -> Partition:
    """Clusters in the order of their first members."""
    return tuple(sorted(clusters, key=lambda cluster: by_label(cluster[0])))


def printable(text: str) -> str:
    """Text with control characters spelled out, so that a label cannot steer a terminal or break a file."""
    return UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def some(items: Sequence[str], limit: int) -> str:
    """The first few items, and how many more there are."""
    if len(items) <= limit + 1:
        return ", ".join(items)
    return f"{', '.join(items[:limit])} and {len(items) - limit:,} more"
