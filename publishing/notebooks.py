"""Notebooks: run here, then rendered by mkdocs-jupyter.

mkdocs-jupyter could run them too, but it would do so at every rebuild, and it offers no .ipynb for a .py source.
"""

import json
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urldefrag, urljoin

import jupytext
import nbformat
from bs4 import BeautifulSoup
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from tutorial_engine import Example
from tutorial_engine.present.drawing.markup import tag

from . import PROJECT

_CLUTTER = ["jp-InputPrompt", "jp-OutputPrompt", "jp-Collapser", "zeroclipboard-container", "clipboard-copy-txt"]
_PAGE_ADDRESS = r"[^):]+\.(?:md|ipynb)(?:#[^)]*)?"
_PAGE_LINK = re.compile(rf"\[([^\[\]]+)\]\({_PAGE_ADDRESS}\)")


@cache
def executed(name: str, source: str, examples: Sequence[Example]) -> str:
    """The notebook as an .ipynb file. It reads the examples itself: they are arguments so that the cache sees them."""
    notebook = jupytext.reads(source, fmt="py:percent")
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
    with TemporaryDirectory() as folder:
        config = Config()
        if os.name != "nt":  # A socket file keeps the kernel off the network. Windows has none.
            config.KernelManager.transport = "ipc"
            config.KernelManager.ip = str(Path(folder, "kernel"))
        client = NotebookClient(
            notebook,
            config=config,
            timeout=None,
            record_timing=False,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            extra_arguments=["--IPKernelApp.log_level=CRITICAL"],  # The build reports a failing cell itself.
        )
        try:
            client.execute(cwd=folder, env=os.environ | {"PYTHONPATH": str(PROJECT)})
        except CellExecutionError as error:
            raise PluginError(f"examples/notebooks/{name}: a cell failed with {error.ename}: {error.evalue}") from None
    del notebook.metadata.language_info["version"]  # The same commit gives the same bytes under any Python.
    text: str = nbformat.writes(notebook)  # type: ignore[no-untyped-call]
    return text


def for_download(notebook: str, how_to_install: str) -> bytes:
    """Links to the site's pages would lead nowhere from a reader's disk, so only their text stays."""
    contents = json.loads(notebook)
    for cell in contents["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _PAGE_LINK.sub(r"\1", "".join(cell["source"])).splitlines(keepends=True)
    contents["cells"].insert(0, {"cell_type": "markdown", "id": "install", "metadata": {}, "source": how_to_install})
    return json.dumps(contents, indent=1, ensure_ascii=False).encode()


def download_address(page: File) -> str:
    return f"notebooks/{page.name}/{page.name}.ipynb"


def tidied(html: str, page: File, files: Files) -> str:
    """The rendered notebook without Jupyter's inlined styles and scripts, and with its links checked and resolved."""
    soup = BeautifulSoup(html[html.index('<div class="jupyter-wrapper">') :], "html.parser")
    for clutter in [*soup.select("script, style"), *soup.find_all(class_=_CLUTTER)]:
        clutter.extract()
    for element in soup.select("[tabindex]"):
        del element["tabindex"]
    for output in soup.select(".jp-OutputArea"):
        output.name, output["data-search-exclude"] = "section", ""
    for number, code in enumerate(soup.select(".highlight-ipynb")):
        # The theme's copy button makes a selector from the nearest id, and the "=" in a cell's id would break it.
        code["class"], code["id"] = "highlight", f"code-{number}"
        for pre in code.select("pre"):
            pre.wrap(soup.new_tag("pre"))
            pre.name = "code"
    for link in soup.select("a.anchor-link"):
        link["class"] = "headerlink"
    for link in soup.find_all("a", href=re.compile(f"^{_PAGE_ADDRESS}$")):
        address, anchor = urldefrag(urljoin(page.src_uri, str(link["href"])))
        if (file := files.get_file_from_path(address)) is None:
            raise PluginError(f"{page.src_uri}: the link to {address} leads to no page.")
        link["href"] = file.url_relative_to(page) + (anchor and f"#{anchor}")
    address = get_relative_url(download_address(page), page.url)
    download = tag("p", tag("a", f"Download {page.name}.ipynb", href=address, download=""), class_="te-source")
    for title in soup.select("h1", limit=1):
        title.insert_after(BeautifulSoup(download, "html.parser"))
    return str(soup)
