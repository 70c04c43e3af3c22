"""A quiz as the QTI 1.2 package that Canvas imports, with a group for each question that draws one version."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from tutorial_engine.core.labels import printable
from tutorial_engine.present.explain.document import Block, Bullets, Strong, say
from tutorial_engine.present.formats.zipping import zipped

from .exercise import Versions
from .question import Answer
from .quiz import QuizItem, add, groups, quiz_code, quiz_html, value_and_margin, xml_bytes

Files = dict[str, bytes]
"""The package's files by path. Writing a picture into a question adds its file."""

_QUIZ, _FIGURES, _RESPONSE = "quiz.xml", "figures", "response1"


def to_qti(title: str, versions: Versions) -> bytes:
    ident, figures = f"quiz_{quiz_code(title, versions)}", Files()
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    questions = add(add(root, "assessment", ident=ident, title=printable(title)), "section", ident="root_section")
    for number, (name, items) in enumerate(groups(versions), 1):
        group = add(questions, "section", ident=f"{ident}_{number}", title=name)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", "1")
        add(selection, "selection_extension/points_per_item", "1")
        for version, item in enumerate(items, 1):
            _write_item(add(group, "item", ident=f"{ident}_{number}_{version}", title=item.name), item, figures)
    return zipped({"imsmanifest.xml": _manifest(ident, figures), _QUIZ: xml_bytes(root), **figures})


def _write_item(element: Element, item: QuizItem, figures: Files) -> None:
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
    _add_material(presentation, item.text, figures)
    if item.typed:
        box = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(add(box, "render_fib", fibtype="Decimal"), "response_label", ident="answer")
    else:
        options = add(add(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single"), "render_choice")
        for ident, answer in listed.items():
            _add_material(add(options, "response_label", ident=ident), [say(answer.text)], figures)

    rules = add(element, "resprocessing")
    add(rules, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    # Canvas knows a comment's purpose by the words "general" and "incorrect" in its name.
    comments: dict[str, Sequence[Block]] = {"general_fb": item.solution}
    _add_comment_rule(rules, "general_fb")
    for ident, answer in listed.items():
        _add_answer_rule(rules, ident, answer, item)
        comments[f"{ident}_fb"] = [say(item.marking.feedback(answer))]
    if unlisted:
        mistakes = Bullets([[Strong([each.text, ":"]), " ", each.feedback] for each in unlisted])
        _add_comment_rule(rules, "general_incorrect_fb")
        comments["general_incorrect_fb"] = [say("If your answer is one of these, here is why."), mistakes]
    for ident, blocks in comments.items():
        _add_material(add(add(element, "itemfeedback", ident=ident), "flow_mat"), blocks, figures)


def _add_answer_rule(rules: Element, ident: str, answer: Answer, item: QuizItem) -> None:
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
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=f"{ident}_fb")


def _add_comment_rule(rules: Element, comment: str) -> None:
    """Shows the comment unless an earlier rule has marked the answer."""
    rule = add(rules, "respcondition", **{"continue": "Yes"})
    add(rule, "conditionvar/other")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=comment)


def _add_material(parent: Element, blocks: Sequence[Block], figures: Files) -> None:
    text, files = quiz_html(blocks, _FIGURES)
    add(parent, "material/mattext", text, texttype="text/html")
    figures.update({f"{_FIGURES}/{name}": content for name, content in files.items()})


def _manifest(ident: str, figures: Iterable[str]) -> bytes:
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns="http://www.imsglobal.org/xsd/imscp_v1p1")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    add(add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2", href=_QUIZ), "file", href=_QUIZ)
    for number, path in enumerate(figures, 1):
        add(add(resources, "resource", identifier=f"{ident}_figure{number}", type="webcontent"), "file", href=path)
    return xml_bytes(manifest)
