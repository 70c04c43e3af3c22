"""The package's wheel, which the site serves, and the command that installs it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder
from mkdocs.config.defaults import MkDocsConfig

from tutorial_engine.catalog import Example
from tutorial_engine.site.directive import Directive
from tutorial_engine.version import __version__

from . import PROJECT
from .templating import render

WHEEL = f"tutorial_engine-{__version__}-py3-none-any.whl"
WHEEL_ADDRESS = f"downloads/{WHEEL}"


@cache
def built_wheel(examples: Sequence[Example]) -> bytes:
    """The wheel holds the examples: they are an argument so that the cache sees them."""
    with TemporaryDirectory() as folder:
        [wheel] = WheelBuilder(str(PROJECT)).build(directory=folder, versions=["standard"])
        return Path(wheel).read_bytes()


def public_address(config: MkDocsConfig) -> str | None:
    """The site's address, unless it has none, or the reader has it on disk."""
    if not config.site_url or config.extra.get("offline"):
        return None
    return f"{config.site_url.rstrip('/')}/"


def install_view(site_url: str | None, directive: Directive) -> str:
    link = directive.page.url_of(WHEEL_ADDRESS)
    return render("install.html", site_url=site_url, wheel=WHEEL, address=WHEEL_ADDRESS, link=link)


def notebook_instructions(site_url: str | None) -> str:
    return render("install.md", site_url=site_url, wheel=WHEEL, address=WHEEL_ADDRESS)
