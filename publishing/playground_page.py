"""The playground's part of the build: Pyodide, the Python packages as zip files, and the examples' first answers."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from tutorial_engine import Example
from tutorial_engine.core.errors import Choice
from tutorial_engine.present.formats.json_data import Json
from tutorial_engine.present.formats.zipping import zipped
from tutorial_engine.reading.options import READING_OPTIONS
from tutorial_engine.request import OPTIONS, as_settings
from tutorial_engine.site.directive import Directive

from .example_pages import grouped
from .libraries import library, numpy_wheel
from .loaded_code import LOADED
from .playground.session import Session
from .templating import render

_FOLDER = "assets/pyodide"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_FOR_THE_BROWSER = re.compile(r"publishing/playground/|tutorial_engine/(?!site/|commands/|__main__)")
_NEVER_IMPORTED = re.compile(
    r"/(tests|testing|f2py|random|fft|polynomial|ma|ctypeslib|char|strings|rec|core|_pyinstaller)/"
    r"|/(lapack_lite|recfunctions|defchararray|strings|conftest|matlib)\.|_tests\."
)


def playground_files(examples: Sequence[Example] = ()) -> dict[str, str | bytes | Path]:
    """Some servers, such as nginx, give .mjs no type, and a browser then refuses it. So the modules become .js."""
    files: dict[str, str | bytes | Path] = {"NOTICE.txt": render("pyodide-notice.txt"), **dict(_archives().values())}
    files |= {name.replace(".mjs", ".js"): library("pyodide") / name for name in _PYODIDE_FILES}
    files |= {f"{example.id}.json": _preview(example) for example in examples}
    return {f"{_FOLDER}/{name}": contents for name, contents in files.items()}


def playground_view(examples: Sequence[Example], offline: bool, directive: Directive) -> str:
    opening, updates = directive.example, list(_updates(directive.example))
    start = {
        "archives": {name: directive.page.url_of(f"{_FOLDER}/{file}") for name, (file, _) in _archives().items()},
        "offline": offline,
        "opening": opening.id,
        # A question says so first, so that a link which was cut short cannot show its answer.
        "defaults": [[name, "euclidean" if name == "metric" else ""] for name in ("question", "data", *OPTIONS)],
        "layoutOptions": [name for name in READING_OPTIONS if name not in ("metric", "standardize")],
        "examples": {e.id: {"settings": settings_of(e), "about": f"{e.teaches} {e.credit}"} for e in examples},
        # The parts are in the page itself, for a reader with no JavaScript.
        "updates": [{key: value for key, value in update.items() if key != "parts"} for update in updates],
    }
    return render(
        "playground.html",
        groups=grouped(examples),
        options=OPTIONS,
        parts={name: html for update in updates for name, html in update.get("parts", {}).items()},
        start=start,
    )


def settings_of(example: Example) -> dict[str, str]:
    """What the controls hold when an example opens."""
    options = vars(example.options) | {"unsquared": example.unsquared}
    choices = [Choice(name, value, "") for name, value in options.items() if value is not None]
    choices = [choice for choice in choices if choice.value or "no" in OPTIONS[choice.option].choices]
    settings = {"data": example.data, "linkage": example.linkage, "metric": "euclidean"}
    return settings | {"clusters": str(example.clusters)} | as_settings(*choices)


def _updates(example: Example) -> Iterator[Json]:
    settings = settings_of(example) | {"example": example.id}
    return map(json.loads, Session(lambda sentence: None, brief=None).answer(json.dumps(settings)))


@cache
def _preview(example: Example) -> str:
    """The answer as far as its dendrograms, which the page shows while Python loads."""
    updates = []
    for update in _updates(example):
        updates.append({key: value for key, value in update.items() if key != "files"})
        if "dendrograms" in update.get("parts", {}):
            break
    return json.dumps(updates)


@cache
def _archives() -> dict[str, tuple[str, bytes]]:
    """Each zip file's name, which changes with its contents so that no browser keeps older code, and those contents."""
    archives = {
        "engine": zipped({name: code for name, code in LOADED.items() if _FOR_THE_BROWSER.match(name)}),
        "numpy": zipped(_numpy()),
        "workbook": zipped(_installed("openpyxl") | _installed("et_xmlfile") | _installed("defusedxml")),
        "decoder": zipped(_installed("chardet")),
    }
    return {name: (f"{name}-{sha256(data).hexdigest()[:12]}.zip", data) for name, data in archives.items()}


def _numpy() -> dict[str, bytes]:
    with ZipFile(numpy_wheel()) as wheel:
        code = [name for name in wheel.namelist() if name.endswith((".py", ".so")) and not _NEVER_IMPORTED.search(name)]
        return {name: wheel.read(name) for name in wheel.namelist() if name in code or "/licenses/" in name}


def _installed(package: str) -> dict[str, bytes]:
    """A package's Python files, its data and its licences."""
    files = distribution(package).files or []
    return {f.as_posix(): f.read_binary() for f in files if f.suffix in (".py", ".bin") or f.name.startswith("LICEN")}
