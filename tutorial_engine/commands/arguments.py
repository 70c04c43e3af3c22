"""The commands and their options. The site's reference page is made from these parsers."""

from argparse import Action, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NoReturn

from ..classroom.practice.generator import KINDS, SIZES
from ..classroom.practice.sets import DEFAULT_COUNT, MAX_COUNT
from ..classroom.practice.versions import MAX_VERSIONS
from ..core.errors import InputError
from ..core.steps import SMALL
from ..present.explain.branches import MAX_HISTORIES
from ..present.explain.words import sentence_case
from ..present.formats.report import FORMATS
from ..problem import DEFAULT_MAX_CLUSTERS
from ..request import CUT_OPTIONS, OPTIONS, SHARED_OPTIONS
from ..version import __version__
from . import answers
from .exercises import SUFFIXES, TITLE, exercises
from .plot import MAX_PANELS, plot


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message.rstrip('.')}. See '{self.prog} --help'.")

    @property
    def arguments(self) -> list[Action]:
        return [action for action in self._actions if action.dest != "help"]

    def add_source(self, *, optional: bool = False) -> None:
        sources = "an example id, a file, or - for standard input"
        self.add_argument("source", metavar="SOURCE", nargs="?" if optional else None, help=sources)
        shared = self.add_argument_group("shared options")
        for name in SHARED_OPTIONS:
            shared.add_argument(f"--{name}", **_as_flag(name))

    def add_cut(self, *, required: bool = False) -> None:
        either = self.add_mutually_exclusive_group(required=required)
        for name in CUT_OPTIONS:
            either.add_argument(f"--{name}", **_as_flag(name))

    def add_format(self, formats: Collection[str] = FORMATS, remark: str = "") -> None:
        help = f"the form of the output (default text){remark}"
        self.add_argument("--format", choices=formats, type=str.lower, default="text", help=help)

    def add_listing(self) -> None:
        add = self.add_mutually_exclusive_group().add_argument
        help = "stop listing partitions once two are known"
        add("--first-proof", dest="list_all", action="store_false", default=None, help=help)
        help = "go on listing partitions until the budget ends, where a long list would stop at a sample"
        add("--list-all", action="store_true", default=None, help=help)

    def add_branches(self, switches: dict[str, str]) -> None:
        """--merge, and the switches that choose histories in its place."""
        either = self.add_mutually_exclusive_group()
        help = "merge the clusters that hold A and B first; repeat it for later merges"
        either.add_argument("--merge", nargs=2, metavar=("A", "B"), type=_text, action="append", default=[], help=help)
        for flag, help in switches.items():
            either.add_argument(flag, action="store_true", help=help)


def _text(argument: str) -> str:
    """In an ASCII locale, Python leaves the other bytes of a label undecoded. Only a file's name should stay so."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _as_flag(name: str) -> dict[str, Any]:
    """An option of the request, as `add_argument` takes it."""
    declared = OPTIONS[name]

    def parse(text: str) -> Any:
        try:
            return declared.parse(text.lower() if declared.choices else _text(text))
        except InputError as error:  # argparse would replace its message with a vague one.
            raise ArgumentTypeError(str(error)) from None

    settings = {"help": declared.help.replace("%", "%%"), "default": None}
    if declared.is_switch:
        return settings | {"action": BooleanOptionalAction if "no" in declared.choices else "store_true"}
    return settings | {"type": parse, "choices": declared.choices or None, "metavar": declared.placeholder or None}


def parsers() -> tuple[Parser, dict[str, Parser]]:
    """The whole command line's, and each command's."""
    main = Parser("tutorial-engine", description="Hierarchical clustering in exact arithmetic, following every tie.")
    main.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = main.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(run: Callable[[Namespace], int], summary: str) -> Parser:
        parser = commands.add_parser(run.__name__, help=summary, description=f"{sentence_case(summary)}.")
        parser.set_defaults(run=run)
        if run is not answers.examples:
            parser.add_source(optional=run is exercises)
        return parser

    command(answers.examples, "list the catalog of examples").add_format()

    parser = command(answers.steps, "print a worked solution, and the verdict if you give a cut")
    parser.add_branches({"--all": f"follow every branch, for up to {SMALL} objects and {MAX_HISTORIES} histories"})
    parser.add_cut()
    parser.add_format([*FORMATS, "beamer"], f"; beamer gives slides, for up to {SMALL} objects")

    parser = command(answers.check, "check merges worked by hand, or another program's tree")
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("--work", metavar="TEXT", type=_text, help='merges as you write them, such as "AC 2, ABC 4"')
    either.add_argument("--tree", metavar="FILE", type=Path, help="a tree from SciPy, scikit-learn or R, saved as text")
    parser.add_format()

    command(answers.histories, "count the histories and dendrograms, and list them when they are few").add_format()

    parser = command(answers.cut, "give the verdict on a cut, and its possible partitions")
    parser.add_cut(required=True)
    parser.add_listing()
    parser.add_format([*FORMATS, "csv"])

    parser = command(answers.audit, "give a verdict for each number of clusters")
    parser.add_argument("--max-clusters", metavar="K", type=int, help=f"the largest k (default {DEFAULT_MAX_CLUSTERS})")
    parser.add_listing()
    parser.add_format()

    parser = command(plot, "draw a dendrogram, and what ties do to its cut")
    parser.add_argument("--output", metavar="FILE", type=Path, required=True, help="a .svg, .pdf or .png file")
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    parser.add_cut()
    parser.add_argument("--mark-ties", action="store_true", help="mark the merges that were chosen at a tie")
    every = f"draw every distinct dendrogram, if there are at most {MAX_PANELS}"
    parser.add_branches({"--all": every, "--multidendrogram": "merge all tied pairs at once, with bands"})
    parser.add_format()

    made = "on SOURCE or else on generated problems under --linkage or a mix"
    _add_exercise_options(command(exercises, f"write problem sheets and their key, or a quiz, {made}"))
    return main, commands.choices


def _add_exercise_options(parser: Parser) -> None:
    def add(flag: str, metavar: str | None, type: Callable[[str], object], help: str, **settings: Any) -> None:
        parser.add_argument(flag, metavar=metavar, type=type, help=help, **settings)

    count = f"up to {MAX_COUNT} (default {DEFAULT_COUNT}, or all that suit SOURCE)"
    add("--count", "N", int, f"the number of problems, {count}")
    add("--versions", "N", int, f"relabel and rescale the data for each of N students, up to {MAX_VERSIONS}")
    add("--title", "TEXT", _text, f"the heading of each sheet or quiz (default {TITLE})")
    add("--seed", "S", int, "the seed of an earlier key or quiz (default a fresh one, too long to guess)")
    add("--size", "N", int, f"the number of objects to generate, {SIZES[0]} to {SIZES[-1]} (default 4 or 5)")
    add("--kind", None, str.lower, "one kind of tie to generate (default a mix)", choices=KINDS)
    form = "the form of the files (default by the ending of --output, and otherwise markdown)"
    add("--format", None, str.lower, form, choices=SUFFIXES)
    place = "a file, or a folder for exercises.md, then exercises-2.md and so on (default this folder)"
    beside = "the key goes beside a sheet, with -solutions added to the name, and so does a folder of the data"
    add("--output", "PATH", Path, f"{place}; {beside}", default=Path())
    parser.add_argument("--force", action="store_true", help="replace files that already exist")
