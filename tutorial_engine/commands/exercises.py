"""The exercises command."""

import secrets
import shlex
from argparse import Namespace
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from ..classroom.practice.exercise import Versions
from ..classroom.practice.moodle import to_moodle
from ..classroom.practice.qti import to_qti
from ..classroom.practice.sets import DEFAULT_COUNT, fresh_exercises, own_exercises
from ..classroom.practice.sheets import data_files, sheet_and_key
from ..classroom.practice.versions import in_versions
from ..core.errors import Choice, InputError
from ..core.labels import printable
from ..present.explain.words import listed
from ..request import SHARED_OPTIONS
from .answers import ANSWERED
from .sources import working

TITLE = "Hierarchical clustering"
SUFFIXES = {"markdown": ".md", "latex": ".tex", "moodle": ".xml", "qti": ".zip"}
_QUIZZES = {"moodle": to_moodle, "qti": to_qti}
"""These formats carry their own answers, and so need no key."""
_SEED_BITS = 80
_GUESSABLE_BELOW = 10**15


def exercises(args: Namespace) -> int:
    if args.seed is None:
        args.seed = secrets.randbits(_SEED_BITS)
    by_suffix = {suffix: format for format, suffix in SUFFIXES.items()}
    args.format = args.format or by_suffix.get(args.output.suffix.lower(), "markdown")
    paths = _paths(args.output, args.format, force=args.force)
    title, versions = args.title or TITLE, _versions(args)
    if args.format in _QUIZZES:
        files = {paths[0]: _QUIZZES[args.format](title, versions)}
    else:
        *documents, folder = paths
        texts = sheet_and_key(args.format, title, versions, _command(args))
        files = {path: text.encode() for path, text in zip(documents, texts, strict=True)}
        files |= {folder / name: content for name, content in data_files(versions)}
        folder.mkdir(exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    report = f"Wrote {listed(list(map(str, paths)))}, with the seed {args.seed}."
    if abs(args.seed) < _GUESSABLE_BELOW:
        report += " A student could guess so short a seed, and make the key. For marked work, leave out --seed."
    print(printable(report))
    return ANSWERED


def _versions(args: Namespace) -> Versions:
    labels: Sequence[str] = ()
    on_paper = args.format not in _QUIZZES
    if args.source is None:
        if stray := _given(args, [name for name in SHARED_OPTIONS if name != "linkage"]):
            raise InputError(f"{stray[0].split()[0]} needs a SOURCE: a data file or an example.")
        number = DEFAULT_COUNT if args.count is None else args.count
        asked = fresh_exercises(args.seed, number, args.linkage, args.size, args.kind, on_paper=on_paper)
    else:
        if stray := _given(args, ["size", "kind"]):
            raise InputError(f"{stray[0].split()[0]} is for generated problems. Leave out either it or the SOURCE.")
        with working(args, searches=False) as (source, _):
            asked, labels = own_exercises(args.seed, source, args.count, on_paper=on_paper), source.data.labels
    return [asked] if args.versions is None else in_versions(args.seed, asked, args.versions, labels)


def _command(args: Namespace) -> str:
    # A tolerance that gets this far is zero, which changes nothing.
    names = [name for name in SHARED_OPTIONS if name != "tolerance"]
    flags = _given(args, [*names, "count", "versions", "title", "seed", "size", "kind", "format"])
    return " ".join(["tutorial-engine exercises", *([shlex.quote(args.source)] if args.source else []), *flags])


def _given(args: Namespace, names: Iterable[str]) -> list[str]:
    return [Choice(name, value, "").as_flag() for name in names if (value := getattr(args, name)) is not None]


def _paths(output: Path, format: str, *, force: bool) -> list[Path]:
    """The sheet, and the key and the data folder if the format has them. No name may hold the seed or the source."""
    suffix = SUFFIXES[format]

    def with_key(path: Path) -> list[Path]:
        # The ending is in the folder's name, so that sheet.md never replaces the data of sheet.tex.
        beside = [path.with_stem(f"{path.stem}-solutions"), path.with_name(f"{path.stem}-{suffix[1:]}-data")]
        return [path] if format in _QUIZZES else [path, *beside]

    if output.is_dir():
        stems = ("exercises" if number == 1 else f"exercises-{number}" for number in count(1))
        choices = (with_key(output / f"{stem}{suffix}") for stem in stems)
        paths = next(paths for paths in choices if force or not any(map(Path.exists, paths)))
    elif output.suffix.lower() == suffix:
        paths = with_key(output)
    else:
        ending = f"end in {suffix} for the format {format}"
        raise InputError(f"The output must be an existing folder or {ending}, unlike {output.name!r}.")
    for path in paths:
        if path.is_dir() and path in paths[:2]:
            raise InputError(f"{path} is a folder. Choose another --output.")
        if path.exists() and not force:
            raise InputError(f"{path} already exists. Choose another --output, or replace it with --force.")
    return paths
