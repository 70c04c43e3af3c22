"""The package's wheel, which the site serves, and the command that installs it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder
from mkdocs.config.defaults import MkDocsConfig

from tutorial_engine import Example, __version__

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


def how_to_install(template: str, config: MkDocsConfig, link: str | None = None) -> str:
    """From the site's address, unless it has none, or the reader has it on disk."""
    site_url = f"{config.site_url.rstrip('/')}/" if config.site_url and not config.extra.get("offline") else None
    return render(template, site_url=site_url, wheel=WHEEL, address=WHEEL_ADDRESS, link=link)
