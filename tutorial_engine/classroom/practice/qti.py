"""A quiz as the QTI 1.2 package that Canvas imports, with a group for each question that draws one version."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from ...core.labels import printable
from ...present.explain.document import Block, Bullets, Strong, say
from ...present.formats.zipping import zipped
from .exercise import Versions
from .question import Answer
from .quiz import QuizItem, QuizWriter, add, groups, quiz_code, value_and_margin, xml_bytes

_QUIZ, _FIGURES, _RESPONSE = "quiz.xml", "figures", "response1"


def to_qti(title: str, versions: Versions) -> bytes:
    ident, writer = f"quiz_{quiz_code(title, versions)}", QuizWriter(_FIGURES)
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    questions = add(add(root, "assessment", ident=ident, title=printable(title)), "section", ident="root_section")
    for number, (name, items) in enumerate(groups(versions), 1):
        group = add(questions, "section", ident=f"{ident}_{number}", title=name)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", "1")
        add(selection, "selection_extension/points_per_item", "1")
        for version, item in enumerate(items, 1):
            _write_item(add(group, "item", ident=f"{ident}_{number}_{version}", title=item.name), item, writer)
    figures = {f"{_FIGURES}/{name}": content for name, content in writer.files.items()}
    return zipped({"imsmanifest.xml": _manifest(ident, figures), _QUIZ: xml_bytes(root), **figures})


def _write_item(element: Element, item: QuizItem, writer: QuizWriter) -> None:
    def write(parent: Element, blocks: Sequence[Block]) -> None:
        add(parent, "material/mattext", writer.blocks(blocks), texttype="text/html")

    def comment(rule: Element, ident: str, blocks: Sequence[Block]) -> None:
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        write(add(add(element, "itemfeedback", ident=ident), "flow_mat"), blocks)

    # Without a stated type, Canvas takes two right options to mean that both must be picked.
    kind = "numerical_question" if item.typed else "multiple_choice_question"
    metadata = add(element, "itemmetadata/qtimetadata")
    for label, entry in {"question_type": kind, "points_possible": "1"}.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)

    # Canvas takes every number that is listed to be right, so the wrong ones share one comment.
    unlisted = item.marking.wrong if item.typed else []
    listed = {f"answer{i}": answer for i, answer in enumerate(item.answers, 1) if answer not in unlisted}
    presentation = add(element, "presentation")
    write(presentation, item.text)
    if item.typed:
        box = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(add(box, "render_fib", fibtype="Decimal"), "response_label", ident="answer")
    else:
        options = add(add(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single"), "render_choice")
        for ident, answer in listed.items():
            write(add(options, "response_label", ident=ident), [say(answer.text)])

    rules = add(element, "resprocessing")
    add(rules, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    # Canvas knows a comment's purpose by the words "general" and "incorrect" in its name.
    comment(_rule_for_the_rest(rules), "general_fb", item.solution)
    for ident, answer in listed.items():
        comment(_rule_for(rules, ident, answer, item), f"{ident}_fb", [say(item.marking.feedback(answer))])
    if unlisted:
        mistakes = Bullets([[Strong([each.text, ":"]), " ", each.feedback] for each in unlisted])
        blocks: list[Block] = [say("If your answer is one of these, here is why."), mistakes]
        comment(_rule_for_the_rest(rules), "general_incorrect_fb", blocks)


def _rule_for(rules: Element, ident: str, answer: Answer, item: QuizItem) -> Element:
    rule = add(rules, "respcondition", **{"continue": "No"})
    if item.typed:
        value, margin = value_and_margin(answer)
        either = add(rule, "conditionvar/or")
        add(either, "varequal", f"{value:f}", respident=_RESPONSE)
        between = add(either, "and")
        add(between, "vargte", f"{value - margin:f}", respident=_RESPONSE)
        add(between, "varlte", f"{value + margin:f}", respident=_RESPONSE)
    else:
        add(rule, "conditionvar/varequal", ident, respident=_RESPONSE)
    add(rule, "setvar", "100" if answer in item.marking.right else "0", action="Set", varname="SCORE")
    return rule


def _rule_for_the_rest(rules: Element) -> Element:
    """It applies unless an earlier rule has marked the answer."""
    rule = add(rules, "respcondition", **{"continue": "Yes"})
    add(rule, "conditionvar/other")
    return rule


def _manifest(ident: str, figures: Iterable[str]) -> bytes:
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns="http://www.imsglobal.org/xsd/imscp_v1p1")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    add(add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2", href=_QUIZ), "file", href=_QUIZ)
    for number, path in enumerate(figures, 1):
        add(add(resources, "resource", identifier=f"{ident}_figure{number}", type="webcontent"), "file", href=path)
    return xml_bytes(manifest)
