"""The `tutorial-engine` command, and what it says when it fails."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from ..core.budget import OutOfBudget
from ..core.errors import Choice, InputError
from ..core.labels import printable
from ..present.explain.advice import COMMAND, STOPPED
from .answers import ANSWERED, BAD_INPUT, INTERRUPTED, UNDECIDED
from .arguments import parsers


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = parsers()[0].parse_args(argv)
        status: int = args.run(args)
        print(end="", flush=True)  # A failure to write must show here, and not as Python exits.
        return status
    except InputError as error:
        return _fail(error.spelled(Choice.as_flag), BAD_INPUT)
    except OutOfBudget as error:
        return _fail(f"{STOPPED[error.reason]} before there was an answer. {COMMAND.advice(error.reason)}", UNDECIDED)
    except MemoryError:
        return _fail("The computer ran out of memory before there was an answer. Fewer objects might fit.", UNDECIDED)
    except KeyboardInterrupt:
        return _fail("Interrupted before there was an answer.", INTERRUPTED)
    except BrokenPipeError:
        # The reader of the output, such as `head`, has seen enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ANSWERED
    except OSError as error:
        return _fail(f"Cannot write {error.filename or 'the output'}: {error.strerror}.", BAD_INPUT)


def _fail(message: str, status: int) -> int:
    print(f"tutorial-engine: {printable(message)}", file=sys.stderr)
    return status
