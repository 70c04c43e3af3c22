"""Writing HTML and SVG elements."""

import html

from ...core.labels import printable


def escape(text: str) -> str:
    return html.escape(printable(text))


def escape_lines(text: str) -> str:
    """Like `escape`, but line breaks stay line breaks."""
    return "&#10;".join(map(escape, text.split("\n")))


def tag(name: str, content: str = "", /, **attributes: str | float | None) -> str:
    """An element around content that is already escaped. `class_` is class, and `data_x` is data-x."""
    written = "".join(_attribute(key, value) for key, value in attributes.items() if value is not None)
    return f"<{name}{written}>{content}</{name}>"


def number(value: float) -> str:
    """A length, to a hundredth of a pixel."""
    return f"{value:z.2f}".rstrip("0").removesuffix(".")


def _attribute(key: str, value: str | float) -> str:
    text = escape_lines(value) if isinstance(value, str) else number(value)
    return f' {key.rstrip("_").replace("_", "-")}="{text}"'
