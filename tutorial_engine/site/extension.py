"""The Markdown extension that evaluates directives. It needs nothing from MkDocs.

>>> from markdown import markdown
>>> markdown("They join at @{height 3 example=disjoint-ties}.", extensions=[TutorialEngineExtension()])
'<p>They join at 4.5.</p>'
"""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

from ..catalog import CATALOG
from ..present.formats.html import assets_html, line_html
from .claims import check_claim
from .directive import Directive, DirectiveError, Page
from .values import evaluate, in_formula, in_prose
from .views import VIEWS, show

# An opening with no end matches too, so that it is reported. LaTeX's own @{} and @{\...} are left alone.
_DIRECTIVE = r"@\{(?P<directive>\s*[A-Za-z][^{}]*)(?P<closed>\})?"
_CODE = r"(?P<ticks>`+)(?:(?!\n\n).)+?(?<!`)(?P=ticks)(?!`)"
_FORMULA = r"(?P<formula>\$\$.+?\$\$|(?<!\\)\$(?!\s)(?:(?!\n\n)[^$])+?(?<!\s)\$(?!\d))"
_IN_PROSE = re.compile(f"{_CODE}|{_FORMULA}|{_DIRECTIVE}", re.DOTALL)


class TutorialEngineExtension(Extension):
    """`page` tells the directives where examples are found, and is replaced for each page of a site.

    `first_line` is the line of its file on which the Markdown starts, which is not 1 after front matter.
    """

    def __init__(
        self, page: Page | None = None, folders: Sequence[Path] = (CATALOG,), with_assets: bool = False
    ) -> None:
        super().__init__()
        self.page, self.folders, self.with_assets = page, [path for path in folders if path.is_dir()], with_assets
        self.views, self.first_line = dict(VIEWS), 1

    def extendMarkdown(self, md: Markdown) -> None:
        source = _Source(md)
        md.preprocessors.register(source, "tutorial_engine_source", 1000)
        # After fenced code is set aside (25), and before raw HTML is (20).
        md.preprocessors.register(_Directives(md, self, source), "tutorial_engine", 22)


def makeExtension(examples: str = "examples") -> TutorialEngineExtension:
    """The extension as a site's settings name it, with no plugin to find its examples or to serve its assets."""
    return TutorialEngineExtension(folders=[Path(examples).resolve(), CATALOG], with_assets=True)


class _Source(Preprocessor):
    """Keeps the lines as they were written, before other preprocessors take some out."""

    def run(self, lines: list[str]) -> list[str]:
        self._lines = list(lines)
        return lines

    def line_of(self, index: int, seen_by: Preprocessor, first_line: int) -> int | None:
        """The line of an opening `@{`, given by its place among those that a later preprocessor sees.

        Each opening is tagged with its line, and the preprocessors in between run again, to show which ones survive.
        One that comes from an included file has no line.
        """
        lines = [line.replace("@{", f"@{{#{number}#") for number, line in enumerate(self._lines, first_line)]
        preprocessors = list(self.md.preprocessors)
        for preprocessor in preprocessors[preprocessors.index(self) + 1 : preprocessors.index(seen_by)]:
            lines = preprocessor.run(lines)
        tag = re.findall(r"@\{(?:#(\d+)#)?", "\n".join(lines))[index]
        return int(tag) if tag else None


class _Directives(Preprocessor):
    def __init__(self, md: Markdown, extension: TutorialEngineExtension, source: _Source) -> None:
        super().__init__(md)
        self._extension, self._source = extension, source

    def run(self, lines: list[str]) -> list[str]:
        page = self._extension.page or Page(self._extension.folders)
        text = "\n".join(lines)

        def evaluated(match: re.Match[str], *, formula_start: int | None = None) -> str:
            try:
                return self._result(match, page, formula=formula_start is not None)
            except ValueError as error:
                openings_before = text.count("@{", 0, (formula_start or 0) + match.start())
                raise page.failure(f"{self._located(match[0], openings_before)}: {error}") from None

        def replace(match: re.Match[str]) -> str:
            if match["formula"]:
                return re.sub(_DIRECTIVE, lambda inner: evaluated(inner, formula_start=match.start()), match[0])
            return evaluated(match) if match["directive"] else match[0]

        lines = _IN_PROSE.sub(replace, text).split("\n")
        if page.anchors and self._extension.with_assets:
            lines += ["", self.md.htmlStash.store(assets_html(["views", "stepper"]))]
        return lines

    def _located(self, directive: str, openings_before: int) -> str:
        line = self._source.line_of(openings_before, self, self._extension.first_line)
        quoted = " ".join(directive.split())[:100]
        return quoted if line is None else f"line {line}: {quoted}"

    def _result(self, match: re.Match[str], page: Page, *, formula: bool) -> str:
        if not match["closed"]:
            raise DirectiveError("The closing brace is missing.")
        words = shlex.split(match["directive"])
        if words[0] == "claim":
            check_claim(words[1:], page)
            return ""
        if words[0] == "show":
            before, after = match.string[: match.start()], match.string[match.end() :]
            if formula or before.rpartition("\n")[2].strip() or after.partition("\n")[0].strip():
                raise DirectiveError("A view must stand on a line of its own.")
            view = self.md.htmlStash.store(show(Directive(words[1:], page), self._extension.views))
            return "\n" + before.rpartition("\n")[2] + view + "\n"
        directive = Directive(words, page)
        if words[0] == "use":
            page.example_id, result = page.example(directive.argument("an example id")).id, ""
        elif formula:
            result = in_formula(evaluate(directive).shown, directive)
        else:
            result = self.md.htmlStash.store(line_html(in_prose(evaluate(directive).shown, directive)))
        directive.finish()
        return result
