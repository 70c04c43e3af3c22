"""Python loads code once, so a build must refuse to go on when the project's code is no longer what is running."""

from pathlib import Path

from mkdocs.exceptions import PluginError

import tutorial_engine

from . import PROJECT
from .notebooks import executed
from .wheel import built_wheel


def sources(package: Path) -> dict[str, bytes]:
    """A package's Python files, by their paths from its parent. The examples that a wheel bundles are not code."""
    paths = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("[a-z_]*.py")}
    return {name: path.read_bytes() for name, path in paths.items() if not name.startswith("tutorial_engine/examples/")}


LOADED = sources(Path(tutorial_engine.__file__).parent) | sources(PROJECT / "publishing")


def require_current_code() -> None:
    if sources(PROJECT / "tutorial_engine") | sources(PROJECT / "publishing") == LOADED:
        return
    # Other processes make these from the files on disk, so they may hold the edited code.
    executed.cache_clear()
    built_wheel.cache_clear()
    raise PluginError(
        "The Python code differs from what is running. Restart mkdocs serve to use it. "
        "If that does not help, install it with: pip install --editable ."
    )
