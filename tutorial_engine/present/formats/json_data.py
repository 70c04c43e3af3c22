"""Results as JSON. It holds no timings, so equal questions give equal text."""

import json
import sys
from collections.abc import Sequence
from typing import Any

from ...core.exact import Exact
from ...core.history import History
from ...core.setting import Setting
from ...core.steps import MAX_PAIRS_LISTED, SMALL, Merge, Step
from ...core.tolerance import Tolerance
from ...core.verdict import Count, Cut
from ..explain.numbers import Height, height_of
from ..explain.words import notes

Json = dict[str, Any]


def dumps(data: Json, *, indented: bool = True) -> str:
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # A count of histories can have more digits than Python prints by default.
    try:
        return json.dumps(data, indent=2 if indented else None) + "\n"
    finally:
        sys.set_int_max_str_digits(limit)


def setting_json(setting: Setting) -> Json:
    return {
        "input": setting.data.description,
        "statement": setting.data.statement,
        "notes": notes(setting),
        "labels": setting.data.labels,
        "columns": setting.data.columns,
        "linkage": setting.linkage,
        "unsquared": setting.unsquared,
        "metric": setting.data.metric,
        "tolerance": _tolerance(setting.tolerance),
    }


def number_json(value: Height) -> Json:
    return {"exact": str(value) if isinstance(value, Exact) else None, "value": float(value)}


def steps_json(history: History) -> Json:
    return {"steps": list(map(_step, history.replay())), "nested": history.nested}


def count_json(count: Count, histories: Sequence[History], dendrograms: Sequence[History]) -> Json:
    return {
        "history_count": count.histories,
        "dendrogram_count": count.dendrograms,
        "lower_bound": not count.exact,
        "stopped": count.stopped,
        "histories": [[_merge(merge) for merge in history.merges] for history in histories] or None,
        "dendrograms": [history.nested for history in dendrograms] or None,
    }


def cut_json(cut: Cut) -> Json:
    parting, rounding, agreement = cut.parting, cut.rounding, cut.agreement
    return {
        "clusters": cut.clusters,
        "height": None if cut.height is None else number_json(cut.height),
        "verdict": cut.verdict,
        "exhaustive": cut.exhaustive,
        "stopped": cut.stopped,
        "partitions": cut.partitions,
        "stable_groups": cut.stable_groups,
        "movers": cut.movers,
        "fewest_movers": cut.fewest_movers,
        "rounding": rounding
        and {"tolerance": _tolerance(rounding.tolerance), "partition": rounding.partition, "values": rounding.values},
        "agreement": agreement
        and {"histories": agreement.histories, "ari": agreement.ari, "objects": agreement.objects},
        "parting": parting and {"step": parting.step, "merges": [_merge(parting.first), _merge(parting.second)]},
    }


def _tolerance(tolerance: Tolerance) -> Json:
    return {"absolute": float(tolerance.absolute), "relative": float(tolerance.relative)}


def _merge(merge: Merge) -> Json:
    return {"merged": merge.pair, "height": number_json(height_of(merge.dissimilarity))}


def _step(step: Step) -> Json:
    data = _merge(step.merge) | {
        "eligible": step.merge.first_eligible[:MAX_PAIRS_LISTED],
        "eligible_complete": step.merge.lists_every_eligible_pair,
        "tie": step.tie,
    }
    if len(step.setting.data) <= SMALL:
        data["clusters"] = step.clusters
        data["matrix"] = [[str(value) for value in line] for line in step.matrix]
        data["updates"] = [{"to": update.other, "result": number_json(update.result)} for update in step.updates]
    return data


def witness_json(history: History, cut: Cut) -> Json:
    return {
        "partition": history.cut(clusters=cut.clusters, height=cut.height),
        # Each cluster is named by its first member, as --merge takes it.
        "merges": [[part[0] for part in merge.pair] for merge in history.merges],
    }
