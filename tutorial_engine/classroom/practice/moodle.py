"""A quiz as Moodle XML, with a category for each question that holds its versions."""

import html
import re
from base64 import b64encode
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ...core.labels import printable
from ...present.explain.document import Block, say
from .exercise import Versions
from .quiz import QuizItem, QuizWriter, add, groups, quiz_code, value_and_margin, xml_bytes

_MAX_TITLE = 200
"""A category's name has room for 255 characters."""
_LOOSE_SPACE = re.compile("(?<=>) | (?=[<&]|[^ -~])")
"""Moodle's XML reader can lose a space that stands beside an entity or before a character beyond ASCII."""


def to_moodle(title: str, versions: Versions) -> bytes:
    quiz = Element("quiz")
    # A category's name is HTML, in a path where a slash is doubled.
    category = html.escape(printable(title[:_MAX_TITLE]), quote=False).replace("/", "//")
    category += f" ({quiz_code(title, versions)})"
    for name, items in groups(versions):
        add(add(quiz, "question", type="category"), "category/text", f"top/ {category}/{name}")
        for item in items:
            _add_question(quiz, item)
    return xml_bytes(quiz)


def _add_question(quiz: Element, item: QuizItem) -> None:
    question = add(quiz, "question", type="numerical" if item.typed else "multichoice")
    add(question, "name/text", item.name)
    _fill(add(question, "questiontext"), item.text)
    _fill(add(question, "generalfeedback"), item.solution)
    add(question, "defaultgrade", "1")
    if not item.typed:
        add(question, "single", "true")
        add(question, "shuffleanswers", "false")
        add(question, "answernumbering", "none")
    # Moodle marks a number by the first answer that it matches, and the right ones come first.
    for answer in item.answers:
        element = add(question, "answer", fraction="100" if answer in item.marking.right else "0")
        if item.typed:
            value, margin = value_and_margin(answer)
            add(element, "text", f"{value:f}")
            add(element, "tolerance", f"{margin:f}")
        else:
            _fill(element, [say(answer.text)])
        _fill(add(element, "feedback"), [say(item.marking.feedback(answer))])


def _fill(field: Element, blocks: Sequence[Block]) -> None:
    writer = QuizWriter("@@PLUGINFILE@@")
    field.set("format", "html")
    add(field, "text", _LOOSE_SPACE.sub("&#32;", writer.blocks(blocks)))
    for name, content in writer.files.items():
        add(field, "file", b64encode(content).decode(), name=name, path="/", encoding="base64")
