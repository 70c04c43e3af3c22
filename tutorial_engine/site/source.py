"""The `source` view: whose an example is, and where its data come from."""

from dataclasses import replace
from typing import Any

from ..catalog import Example
from ..core.linkages import check_linkage
from ..present.drawing.markup import escape, tag
from ..present.explain.words import linkage_name
from .directive import Directive

_LICENCE_URLS = {"CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/"}


def source_view(d: Directive) -> str:
    return tag("p", " ".join(filter(None, [_credit(d.example), source_links(d)])), class_="te-source")


def _credit(example: Example) -> str:
    fields: dict[str, Any] = {key: escape(getattr(example, key)) for key in ("title", "author", "licence", "credit")}
    if url := _LICENCE_URLS.get(example.licence):
        fields["licence"] = tag("a", example.licence, href=url)
    return replace(example, **fields).attribution


def source_links(d: Directive) -> str:
    """Links to the example's own page and to the playground, on a site that has them."""
    if not (page := d.page.url_of(f"examples/{d.example.id}/index.md")):
        return ""
    link = tag("a", f"Data, downloads and citation for {tag('code', d.example.id)}", href=page)
    return " · ".join(filter(None, [link, playground_link(d)]))


def playground_link(d: Directive) -> str:
    """Opens the example under the directive's linkage and rounding, and says which they are."""
    linkage, decimals = d.option("linkage"), d.whole_option("round")
    address = f"#v=1&example={d.example.id}"
    text = f"Open in the playground with {linkage_name(check_linkage(linkage or d.example.linkage))} linkage"
    if linkage:
        address += f"&linkage={linkage}"
    if decimals is not None:
        address += f"&round={decimals}"
        text += " and rounded distances"
    url = d.page.url_of("playground/index.md")
    return tag("a", text, href=url + address) if url else ""
