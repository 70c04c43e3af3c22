"""The layout: what may import what, and that a name means one thing."""

import ast
import sys
from collections import Counter

import pytest

from tests.building import ROOT, python

PACKAGE = ROOT / "tutorial_engine"

# From the bottom up. A layer may import those before it.
LAYERS = ["version", "core", "search", "problem", "reading", "typed_numbers", "request", "migration", "catalog"]
LAYERS += ["present", "classroom", "site", "commands", "__init__", "__main__"]
HIDDEN_FROM = {"reading": {"problem"}, "commands": {"site"}}
LIBRARIES = {
    "core": {"numpy"},
    "search": {"numpy"},
    "reading": {"numpy", "chardet", "openpyxl", "defusedxml"},
    "present": {"matplotlib", "numpy"},
    "site": {"markdown", "mkdocs"},
}


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_by(path):
    """The layers and the libraries that a file imports."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            names = [".".join([*base, *filter(None, [node.module]), alias.name]) for alias in node.names]
        else:
            continue
        yield from (name.removeprefix("tutorial_engine.").split(".")[0] for name in names)


def test_every_folder_is_a_layer():
    assert {layer_of(path) for path in PACKAGE.rglob("*.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_below_it(layer):
    used = {name for path in PACKAGE.rglob("*.py") if layer_of(path) == layer for name in imported_by(path)}
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - HIDDEN_FROM.get(layer, set())
    if layer not in ("search", "problem"):
        allowed.discard("search")
    assert used - sys.stdlib_module_names - allowed - LIBRARIES.get(layer, set()) == set()


def test_the_sites_own_build_leaves_the_search_to_problem():
    assert not [path.name for path in (ROOT / "publishing").rglob("*.py") if "search" in imported_by(path)]


def test_no_two_types_share_a_name():
    names = Counter()
    for path in [*PACKAGE.rglob("*.py"), *(ROOT / "publishing").rglob("*.py")]:
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef):
                names[node.name] += 1
            elif isinstance(node, ast.Assign):
                names.update(target.id for target in node.targets if isinstance(target, ast.Name))
    assert [name for name, count in names.items() if count > 1 and name[0].isupper() and not name.isupper()] == []


def test_answering_from_pasted_text_imports_no_plotting_or_site_library():
    script = """
import sys
from tutorial_engine import Problem, read_text
print(Problem(read_text("0 1 1\\n1 0 2\\n1 2 0"), "ward").cut(clusters=2)._repr_html_()[:3])
print({"matplotlib", "openpyxl", "mkdocs", "markdown"} & set(sys.modules))
"""
    result = python(ROOT, "-c", script)
    assert result.stdout == "<p>\nset()\n", result.stderr
