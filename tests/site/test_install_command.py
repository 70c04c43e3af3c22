import re
from types import SimpleNamespace

import nbformat
import pytest

from publishing.wheel import how_to_install
from tutorial_engine import __version__

WHEEL = f"tutorial_engine-{__version__}-py3-none-any.whl"


@pytest.mark.parametrize(
    ("site_url", "offline", "target"),
    [
        ("https://example.org/ties", False, f"https://example.org/ties/downloads/{WHEEL}"),
        ("https://example.org/ties/", False, f"https://example.org/ties/downloads/{WHEEL}"),
        ("https://example.org/ties/", True, f"./{WHEEL}"),
        (None, False, f"./{WHEEL}"),
    ],
)
def test_the_command_names_the_wheel_where_the_reader_can_get_it(site_url, offline, target):
    config = SimpleNamespace(site_url=site_url, extra={"offline": offline})
    for template in ("install.html", "install.md"):
        assert re.findall(r"pip install ([^\s<]+)", how_to_install(template, config)) == [target]


def test_each_downloaded_notebook_is_valid_and_says_how_to_install(built_site):
    notebooks = [nbformat.read(path, 4) for path in built_site.glob("notebooks/*/*.ipynb")]
    assert notebooks
    for notebook in notebooks:
        nbformat.validate(notebook)
        assert f"/{WHEEL}\n" in notebook.cells[0].source
