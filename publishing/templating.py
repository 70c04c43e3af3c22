"""The Jinja templates of the generated pages."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from tutorial_engine.present.drawing.markup import escape_lines
from tutorial_engine.present.explain.words import sentence_case
from tutorial_engine.present.formats import latex, markdown

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
_TEMPLATES.filters |= {
    "as_html": lambda text: Markup(escape_lines(text)),
    "as_latex": latex.escape,
    "as_markdown": markdown.escape,
    "sentence_case": sentence_case,
}


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
