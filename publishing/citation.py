"""How to cite an example or a page."""

from dataclasses import dataclass, replace

from tutorial_engine.catalog import Example
from tutorial_engine.version import RELEASE_DATE, __version__

from .templating import render

AUTHOR, SITE = "The Tied Distances project", "Tied Distances"
_RIGHTS = "Text and figures: CC BY 4.0. Data keep their own credit."

Tags = list[tuple[str, str]]
"""The names and contents of the meta tags that reference managers read."""


@dataclass(frozen=True)
class Citation:
    """An example is cited to the author that its file names. Only our own carry this project's name and release."""

    example: Example
    fingerprint: str
    site_url: str | None

    @property
    def is_ours(self) -> bool:
        return self.example.author == AUTHOR

    @property
    def url(self) -> str | None:
        return f"{self.site_url.rstrip('/')}/examples/{self.example.id}/" if self.site_url else None

    @property
    def rights(self) -> str:
        """The licence covers the text and figures alone. The data's terms are in their credit."""
        return replace(self.example, author="").attribution

    @property
    def note(self) -> str:
        release = f" release {__version__}," if self.is_ours else ""
        return f"Example {self.example.id},{release} fingerprint {self.fingerprint}. {self.rights}".strip()

    @property
    def text(self) -> str:
        if self.is_ours:
            parts = [f"{AUTHOR} ({RELEASE_DATE[:4]})", self.example.title, SITE, self.note]
        else:
            parts = [self.example.author, self.example.title, self.note]
        sentences = [part if part.endswith((".", "?", "!")) else f"{part}." for part in parts if part]
        return " ".join(f"{' '.join(sentences)} {self.url or ''}".split())

    @property
    def bibtex(self) -> str:
        return render("citation.bib", citation=self, example=self.example, site=SITE, year=RELEASE_DATE[:4]) + "\n"

    @property
    def tags(self) -> Tags:
        example = self.example
        tags = _tags(example.title, example.author, self.url, self.rights)
        return [*tags, ("dc.identifier", f"{example.id}, fingerprint {self.fingerprint}")]


def page_tags(title: str, url: str | None) -> Tags:
    return _tags(title, AUTHOR, url, _RIGHTS)


def _tags(title: str, author: str, url: str | None, rights: str) -> Tags:
    tags = [("citation_title", title), ("citation_public_url", url or ""), ("dc.rights", rights)]
    if author == AUTHOR:
        tags += [
            # Zotero takes the last word for a surname, unless there is a comma: what comes before that stays whole.
            ("citation_author", f"{AUTHOR},"),
            ("citation_publication_date", RELEASE_DATE.replace("-", "/")),
            ("dc.relation.ispartof", f"{SITE}, release {__version__}"),
        ]
    else:
        tags += [("citation_author", name) for name in author.split(" and ")]
    return [(name, content) for name, content in tags if content]
