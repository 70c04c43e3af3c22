"""How to cite an example or a page."""

from dataclasses import replace

from tutorial_engine import Example, __version__
from tutorial_engine.version import RELEASE_DATE

from .record import fingerprint
from .templating import render

AUTHOR, SITE = "The Tied Distances project", "Tied Distances"
_RIGHTS = "Text and figures: CC BY 4.0. Data keep their own credit."
_YEAR = RELEASE_DATE[:4]


class Citation:
    """An example is cited to the author that its file names. Only our own carry this project's name and release."""

    def __init__(self, example: Example, site_url: str | None) -> None:
        self.is_ours = example.author == AUTHOR
        self.url = f"{site_url.rstrip('/')}/examples/{example.id}/" if site_url else None
        # The licence covers the text and figures alone. The data's terms are in their credit.
        rights = replace(example, author="").attribution
        release = f" release {__version__}," if self.is_ours else ""
        self.note = f"Example {example.id},{release} fingerprint {fingerprint(example)}. {rights}".strip()

        parts = [f"{AUTHOR} ({_YEAR})", example.title, SITE] if self.is_ours else [example.author, example.title]
        sentences = [part if part.endswith((".", "?", "!")) else f"{part}." for part in (*parts, self.note) if part]
        self.text = " ".join(f"{' '.join(sentences)} {self.url or ''}".split())
        self.bibtex = render("citation.bib", citation=self, example=example, site=SITE, year=_YEAR) + "\n"
        self.tags = meta_tags(example.title, self.url, example.author, rights)
        self.tags.append(("dc.identifier", f"{example.id}, fingerprint {fingerprint(example)}"))


def meta_tags(title: str, url: str | None, author: str = AUTHOR, rights: str = _RIGHTS) -> list[tuple[str, str]]:
    """The names and contents of the tags that reference managers read."""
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
