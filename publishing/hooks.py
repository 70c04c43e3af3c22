"""The MkDocs hooks, which add what only this site has: example pages, notebooks, practice and the playground."""

import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

# MkDocs runs this file as a script, and restores the path afterwards. No installation holds `publishing`.
sys.path.insert(0, str(Path(__file__).parent.parent))

from publishing import notebooks, reading_time
from publishing.border_maps import borders_figure, moves_view, poster
from publishing.citation import meta_tags
from publishing.comparison import comparison_of
from publishing.example_pages import example_files, gallery_view, grouped
from publishing.libraries import katex_files, licences_view
from publishing.loaded_code import require_current_code
from publishing.playground_page import playground_files, playground_view
from publishing.practice import practice_view
from publishing.record import RECORD, check_record, corrections_markdown
from publishing.source_code import code_view
from publishing.templating import render
from publishing.wheel import WHEEL_ADDRESS, built_wheel, how_to_install
from tutorial_engine import Example, InputError, example_ids, load_example
from tutorial_engine.commands.arguments import parsers
from tutorial_engine.present.drawing.markup import tag
from tutorial_engine.request import SHARED_OPTIONS
from tutorial_engine.site.plugin import TutorialEnginePlugin
from tutorial_engine.site.source import playground_link, source_links
from tutorial_engine.version import RELEASE_DATE

_GOALS = 'class="admonition goals"'
# mkdocs-jupyter reads notebooks only from disk.
_WORKSPACE = TemporaryDirectory(prefix="tutorial-engine-")


def on_startup(command: str, dirty: bool) -> None:
    # MkDocs warns that the pages which --dirty skips may be wrong, and strict mode then fails. Here it skips none.
    logging.getLogger("mkdocs.commands.build").addFilter(lambda entry: "'dirty' build" not in entry.getMessage())


def on_config(config: MkDocsConfig) -> None:
    engine = _engine(config)
    require_current_code()
    # The sitemap holds a date, which would otherwise be the day of the build.
    released = datetime.fromisoformat(RELEASE_DATE).replace(tzinfo=UTC)
    os.environ.setdefault("SOURCE_DATE_EPOCH", str(int(released.timestamp())))
    config.watch.append(str(_root(config) / RECORD))

    examples = _examples(config)
    engine.extension.views |= {
        "borders": lambda directive: borders_figure(directive.example),
        "code": code_view,
        "comparison": lambda directive: comparison_of(directive.example).blocks(),
        "gallery": partial(gallery_view, examples),
        "install": lambda directive: how_to_install("install.html", config, directive.page.url_of(WHEEL_ADDRESS)),
        "licences": licences_view,
        "moves": moves_view,
        "playground": partial(playground_view, examples, bool(config.extra.get("offline"))),
        "playground-link": lambda directive: tag("p", playground_link(directive)),
        "practice": partial(practice_view, engine.examples_folder / "practice"),
        # The package's own view gives the credit too, which on this site stands on the example's page.
        "source": lambda directive: tag("p", source_links(directive), class_="te-source"),
    }
    [section] = [entry["Examples"] for entry in config.nav or [] if "Examples" in entry]
    for group, members in grouped(examples).items():
        section.append({group: [{example.title: f"examples/{example.id}/index.md"} for example in members]})


@event_priority(50)  # Notebooks must be in place before mkdocs-jupyter looks for them.
def on_files(files: Files, config: MkDocsConfig) -> None:
    examples = _examples(config)
    _add(files, config, katex_files())
    _add(files, config, playground_files(examples))
    for example in examples:
        with _stopping_the_build(f"examples/{example.id}.toml: "):
            _add(files, config, example_files(example, config.site_url))
    with _stopping_the_build():
        check_record(_root(config), examples)
    _add(files, config, {WHEEL_ADDRESS: built_wheel(examples)})
    if "border-tie" in (example.id for example in examples):
        _add(files, config, {"further/near-ties/poster.png": poster(load_example("border-tie"))})
    _add_notebooks(files, config, examples)
    # Pages here also come from the code, the record and the navigation, so --dirty must not keep any.
    for file in files.documentation_pages():
        Path(file.abs_dest_path).unlink(missing_ok=True)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    match page.file.src_uri:
        case "examples/index.md":
            generated = render("gallery.md", groups=grouped(_examples(config)))
        case "corrections.md":
            generated = corrections_markdown(_root(config))
        case "reference/commands.md":
            generated = render("commands.md", commands=parsers()[1], shared_options=SHARED_OPTIONS)
        case _:
            return markdown
    return f"{markdown}\n\n{generated}"


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    page.meta.setdefault("citation", meta_tags(_own_title(page), page.canonical_url))
    if page.file.src_uri.endswith(".ipynb"):
        html = notebooks.tidied(html, page.file, files)
    if page.file.src_uri.startswith(reading_time.LESSON_FOLDERS):
        page.meta["minutes"] = reading_time.minutes_to_read(html)
    return html.replace(_GOALS, f'{_GOALS} data-search-exclude="true"')


def _own_title(page: Page) -> str:
    """The title in the page itself. `page.title` is its label in the navigation, such as "Home"."""
    headings = (unescape(heading.title) for heading in page.toc)
    return str(page.meta.get("title") or next(headings, page.title))


@contextmanager
def _stopping_the_build(place: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise PluginError(f"{place}{error}") from None


def _add_notebooks(files: Files, config: MkDocsConfig, examples: tuple[Example, ...]) -> None:
    for source in sorted(_engine(config).examples_folder.glob("notebooks/*.py")):
        notebook = notebooks.executed(source.name, source.read_text(encoding="utf-8"), examples)
        address = f"notebooks/{source.stem}.ipynb"
        path = Path(_WORKSPACE.name, address)
        path.parent.mkdir(exist_ok=True)
        path.write_text(notebook, encoding="utf-8")
        page = File(address, _WORKSPACE.name, config.site_dir, config.use_directory_urls)
        files.append(page)
        download = notebooks.for_download(notebook, how_to_install("install.md", config))
        _add(files, config, {notebooks.download_address(page): download})


def _add(files: Files, config: MkDocsConfig, contents: Mapping[str, str | bytes | Path]) -> None:
    """Add files to the site, by address. A Path is copied."""
    for address, content in contents.items():
        if isinstance(content, Path):
            files.append(File.generated(config, address, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, address, content=content))


def _examples(config: MkDocsConfig) -> tuple[Example, ...]:
    folder = _engine(config).examples_folder
    with _stopping_the_build():
        return tuple(load_example(id, folder) for id in example_ids(folder))


def _engine(config: MkDocsConfig) -> TutorialEnginePlugin:
    plugin = config.plugins["tutorial-engine"]
    assert isinstance(plugin, TutorialEnginePlugin)
    return plugin


def _root(config: MkDocsConfig) -> Path:
    return Path(config.config_file_path).parent
