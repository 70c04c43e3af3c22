"""The commands that print an answer. Each gives its exit status, and writes no file."""

import sys
from argparse import Namespace
from dataclasses import replace

from ..catalog import example_ids, load_example
from ..classroom.checking.tree import check_tree
from ..classroom.checking.work import check_work
from ..core.errors import InputError
from ..core.steps import SMALL
from ..present.explain.advice import BRIEFLY, COMMAND
from ..present.explain.branches import MAX_HISTORIES, few_histories
from ..present.explain.document import Table, row
from ..present.explain.words import linkage_name
from ..present.formats.beamer import to_beamer
from ..present.formats.json_data import dumps
from ..present.formats.report import (
    WRITERS,
    Report,
    audit_report,
    csv_report,
    cut_report,
    histories_report,
    steps_report,
)
from ..reading.decoding import decoded
from ..reading.pipeline import contents_of
from .sources import example_named, working

ANSWERED, NOT_VALID, BAD_INPUT, UNDECIDED, INTERRUPTED = 0, 1, 2, 3, 130


def examples(args: Namespace) -> int:
    catalog, keys = list(map(load_example, example_ids())), ("id", "title", "linkage", "teaches", "credit")
    if args.format == "json":
        print(dumps({"examples": [{key: getattr(example, key) for key in keys} for example in catalog]}), end="")
    else:
        rows = [row(example.id, linkage_name(example.linkage), example.title) for example in catalog]
        print(WRITERS[args.format]([Table("examples", "Examples", ["Id", "Linkage", "Title"], rows)]), end="")
    return ANSWERED


def steps(args: Namespace) -> int:
    slides, clusters, height = args.format == "beamer", args.clusters, args.height
    example = example_named(args.source) if slides else None
    if example and clusters is None and height is None:
        clusters = example.clusters
    has_cut = clusters is not None or height is not None
    with working(args, searches=has_cut) as (problem, deadline):
        if (slides or args.all) and len(problem.data) > SMALL:
            subject = "A slide has room" if slides else "Every branch can be written out"
            raise InputError(f"{subject} for at most {SMALL} objects, and these data hold {len(problem.data):,}.")
        followed = few_histories(problem, MAX_HISTORIES) if args.all else [problem.history(*args.merge, height=height)]
        if not followed:
            raise InputError(
                f"These data have more than {MAX_HISTORIES} histories, which is the limit for --all. "
                "Choose one branch with --merge, or count them with the histories command."
            )
        verdict = problem.cut(clusters=clusters, height=height, budget=None) if has_cut else None
    report = steps_report(followed if args.all else followed[0], verdict)
    if slides:
        title, credit = (example.title, example.attribution) if example else ("", "")
        return _printed(report, to_beamer(followed, title, credit, verdict))
    if args.format == "json":  # Exact heights can take long.
        return _printed(report, deadline.wait_for(lambda: report.written("json")))
    return _printed(report, report.written(args.format))


def check(args: Namespace) -> int:
    with working(args, searches=False) as (problem, deadline):
        if args.tree is None:
            finding = check_work(problem, args.work)
        else:
            finding = check_tree(problem, decoded(contents_of(args.tree))[0], deadline.left_to_search)
    data = {key: getattr(finding, key) for key in ("valid", "failed_at", "reason", "complete", "fits")}
    print(Report(problem.setting, lambda: finding.blocks, lambda: data).written(args.format), end="")
    return ANSWERED if finding.valid else NOT_VALID


def histories(args: Namespace) -> int:
    with working(args) as (problem, _):
        report = histories_report(problem, problem.count(budget=None))
    return _printed(report, report.written(args.format))


def cut(args: Namespace) -> int:
    with working(args) as (problem, deadline):
        verdict = problem.cut(clusters=args.clusters, height=args.height, list_all=args.list_all, budget=None)
    # A remark is not worth a much longer wait than the verdict was, and there can be two.
    seconds = min(max(BRIEFLY, 2 * deadline.spent), deadline.left_to_search / 2)
    interface = replace(COMMAND, remark_seconds=seconds)
    report = cut_report(verdict, interface)
    if args.format != "csv":
        return _printed(report, report.written(args.format))
    table, notes = csv_report(verdict, interface)
    print(notes, end="", file=sys.stderr)
    return _printed(report, table)


def audit(args: Namespace) -> int:
    with working(args) as (problem, _):
        report = audit_report(problem.audit(args.max_clusters, list_all=args.list_all, budget=None))
    return _printed(report, report.written(args.format))


def _printed(report: Report, text: str) -> int:
    print(text, end="")
    return ANSWERED if report.settled else UNDECIDED
