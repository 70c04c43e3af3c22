"""Exercises as quiz questions, for any system that can mark several answers as right."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...present.drawing.dendrogram import dendrogram
from ...present.drawing.markup import escape, tag
from ...present.drawing.svg import to_svg
from ...present.explain.document import Block, Figure, Table, flattened, legend, say
from ...present.formats.html import HtmlWriter, to_html
from .exercise import Exercise, Versions
from .question import Answer

_LAST_DIGIT = Decimal("0.000001")
_STATEMENTS = "A history is one valid order of all the merges. Dendrograms with the same clusters count as the same."
_TIES = "If a tie allows more than one answer, any one of them earns full marks."
_TYPING = " Type a whole number or a decimal, not a fraction. Round only at the end, and keep at least two decimals."
# One character of each thing that a system would act on: $$math$$, \(math\), @@PLUGINFILE@@, the _____ that becomes
# an answer box, {placeholders}, [blanks], and emoticons such as :) and B-) and (y).
_MARKUP = re.compile(r"[$\\@_{\[:-]|\((?=[a-z ]|$)")


class QuizItem:
    """One version of one question. A number is typed, since among options its size would tell."""

    def __init__(self, name: str, exercise: Exercise) -> None:
        self.name, self.marking = name, exercise.marking
        # Both systems compare typed words letter by letter, so they would refuse CD | AB for AB | CD.
        self.typed = exercise.question.ask not in ("partition", "statements")
        self.answers = [*self.marking.right, *self.marking.wrong] if self.typed else self.marking.options
        rules = _STATEMENTS if exercise.question.ask == "statements" else _TIES + (_TYPING if self.typed else "")
        self.text: list[Block] = [*exercise.given, *exercise.prompt, say(rules)]
        self.solution = [*self.marking.explanation(), *exercise.working()]


def value_and_margin(answer: Answer) -> tuple[Decimal, Decimal]:
    """The margin reaches the rounding to two decimals. A rounding to more decimals is never further away."""
    value = Decimal(answer.key).quantize(_LAST_DIGIT).normalize()
    return value, abs(round(value, 2) - value) + _LAST_DIGIT


def groups(versions: Versions) -> Iterator[tuple[str, list[QuizItem]]]:
    """Each question's name, with its versions."""
    digits = len(str(len(versions[0])))
    for number, exercises in enumerate(zip(*versions, strict=True), 1):
        name = f"Question {number:0{digits}}"
        yield name, [QuizItem(f"{name}, version {version}", each) for version, each in enumerate(exercises, 1)]


def quiz_code(title: str, versions: Versions) -> str:
    """Tells quizzes apart. Without it, importing a second quiz would mix its questions with the first one's."""
    asked = [to_html([*exercise.given, *exercise.prompt]) for version in versions for exercise in version]
    return sha256("\n".join([title, *asked]).encode()).hexdigest()[:8]


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Nest new elements along a path such as "name/text". The last one gets the text and the attributes."""
    for name in path.split("/"):
        parent = SubElement(parent, name)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def xml_bytes(root: Element) -> bytes:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()


class QuizWriter(HtmlWriter):
    """Moodle and Canvas have none of our styles, may remove inline SVG, and act on some plain text.

    `files` gathers, by name, the pictures that the HTML expects in the folder.
    """

    offers_copies = False
    table_style = "border-collapse:collapse;margin-bottom:1em"
    cell_style = "border:1px solid #999;padding:2px 8px"

    def __init__(self, folder: str) -> None:
        super().__init__()
        self._folder, self.files = folder, dict[str, bytes]()

    def blocks(self, blocks: Iterable[Block]) -> str:
        # Canvas unwraps a bare element, and then takes a lone sentence for plain text, entities and all.
        return tag("div", "".join(map(self.block, flattened(blocks))), class_="te-quiz")

    def text(self, text: str) -> str:
        # Entities would not do, because MathJax reads the decoded page. It does not read across elements.
        return _MARKUP.sub(r"<span>\g<0></span>", escape(text))

    def caption(self, table: Table) -> str:
        return self.text(legend(table, "in bold", "in italics"))

    def figure(self, figure: Figure) -> str:
        picture = dendrogram(figure.layout)
        svg = to_svg(picture, on_paper=True).encode()
        name = f"{sha256(svg).hexdigest()[:16]}.svg"
        self.files[name] = svg
        # An attribute cannot hold an element, so there an invisible word joiner breaks up the markup.
        alt = _MARKUP.sub("\\g<0>\u2060", escape(picture.alt))
        return f'<p><img src="{self._folder}/{name}" alt="{alt}" style="max-width:100%"/></p>'
