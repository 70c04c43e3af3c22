"""The record of published examples, which keeps their numbers and addresses from changing by accident.

make record                                 add new examples to the record
make record ID=... REASON="What was wrong"  accept a change, and list it as a correction
"""

import json
import sys
from collections.abc import Sequence
from datetime import date
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from tutorial_engine import Example, InputError, __version__, example_ids, load_example
from tutorial_engine.core.steps import SMALL
from tutorial_engine.present.explain.branches import few_histories
from tutorial_engine.request import Request
from tutorial_engine.site.directive import finished_audit, finished_count, finished_cut, problem_of

from .templating import render

RECORD = "published.json"


@cache
def fingerprint(example: Example) -> str:
    """A hash of the exact data and results. Wording, layout and the order of rows do not enter it."""
    problem = problem_of(example, Request())
    data = problem.data
    distances = None  # For many points, the coordinates and merge heights stand for the distances.
    if len(data) <= SMALL or not data.points:
        distances = [str(data.exact(i, j)) for i in range(len(data)) for j in range(i)]
    histories = few_histories(problem) or [problem.history()]
    count = finished_count(problem)
    cuts = [*finished_audit(problem, None).cuts, finished_cut(problem, example.clusters, None)]
    facts = [
        data.labels,
        [list(map(str, point)) for point in data.points or ()],
        distances,
        problem.linkage,
        [[(merge.pair, str(merge.height)) for merge in history.merges] for history in histories],
        [hex(count.histories), hex(count.dendrograms)],
        [(cut.clusters, sorted(cut.partitions)) for cut in cuts],
    ]
    return sha256(json.dumps(facts).encode()).hexdigest()[:16]


def read_record(root: Path) -> Any:
    return json.loads((root / RECORD).read_bytes())


def check_record(root: Path, examples: Sequence[Example]) -> None:
    by_id = {example.id: example for example in examples}
    for id, recorded in read_record(root)["examples"].items():
        if id not in by_id:
            raise InputError(f"The published address examples/{id}/ would disappear. Restore examples/{id}.toml.")
        if fingerprint(by_id[id]) != recorded:
            raise InputError(
                f"The data or results of the published example {id} have changed. "
                f'If that is meant, run: make record ID={id} REASON="What was wrong"'
            )


def corrections_markdown(root: Path) -> str:
    return render("corrections.md", corrections=read_record(root)["corrections"])


def update_record(root: Path, id: str | None = None, reason: str = "") -> None:
    folder, record = root / "examples", read_record(root)
    if id is not None:
        old, new = record["examples"].get(id), fingerprint(load_example(id, folder))
        if old in (None, new):
            raise InputError(f"{id} is not a published example that has changed.")
        if not reason.strip():
            raise InputError(f'A correction needs a reason: make record ID={id} REASON="What was wrong"')
        entry = {"id": id, "date": date.today().isoformat(), "release": __version__, "old": old, "new": new}
        record["corrections"].append(entry | {"reason": reason.strip().rstrip(".") + "."})
        record["examples"][id] = new
    for unrecorded in set(example_ids(folder)) - set(record["examples"]):
        record["examples"][unrecorded] = fingerprint(load_example(unrecorded, folder))
    (root / RECORD).write_bytes(json.dumps(record, indent=2, sort_keys=True).encode() + b"\n")


if __name__ == "__main__":
    id, *reason = sys.argv[1:] or [""]
    try:
        update_record(Path(), id or None, " ".join(reason))
    except (InputError, OSError) as error:
        sys.exit(str(error))
