from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from markdown import markdown

from tests.typesetting import compiled_text
from tutorial_engine import Problem, from_points
from tutorial_engine.core.dissimilarities import from_triangle
from tutorial_engine.present.drawing.panels import panels, to_file
from tutorial_engine.present.explain.document import say
from tutorial_engine.present.explain.trees import lay_out
from tutorial_engine.present.explain.worked import first_matrix, solution
from tutorial_engine.present.formats.html import to_html
from tutorial_engine.present.formats.latex import table_latex, to_latex
from tutorial_engine.present.formats.report import cut_report, steps_report

LABELS = ["50%_a&b", "<b>x</b>", r"$\bad{$", "[*a*](b)|c", "# `q` ~^", "1. Zoë", "- @{x}"]
PROBLEM = Problem(from_points([[0], [1], [2], [5], [9], [14], [20]], LABELS), "average")


def headings(html):
    return {th.get_text() for th in BeautifulSoup(html, "html.parser").select("tbody th, tbody td:first-child")}


def test_html():
    html = to_html(solution(PROBLEM.history()), anchor=str)
    assert set(LABELS) <= headings(html)
    assert not BeautifulSoup(html, "html.parser").select("b, a")


@pytest.mark.parametrize("report", [steps_report(PROBLEM.history()), cut_report(PROBLEM.cut(clusters=6))])
def test_markdown(report):
    page = BeautifulSoup(markdown(report.written("markdown"), extensions=["tables"]), "html.parser")
    assert all(label in page.get_text() for label in LABELS)
    assert not page.select("b, a, code, ol, h1, li li")


def test_svg():
    svg = to_file(panels([lay_out(PROBLEM.history())]), "svg")
    assert set(LABELS) <= set(ElementTree.fromstring(svg).itertext())


def test_latex(tmp_path):
    text = compiled_text(steps_report(PROBLEM.history()).written("latex"), tmp_path)
    assert all(label in text for label in ("50%_a&b", "<b>x</b>", r"$\bad{$", "[*a*](b)|c"))


def test_quotation_marks_look_like_quotation_marks(tmp_path):
    source = to_latex([say('See "Ties", “Trees” and ‘Cuts’ for 5" by 3" cards.')])
    assert 'See “Ties”, “Trees” and ‘Cuts’ for 5" by 3" cards.' in compiled_text(source, tmp_path)


SCRIPTS = Problem(from_points({"北京": [0], "α-ß": [1], 'a"b': [3], "Москва": [7], "Αθήνα": [12]}), "ward")


def test_a_copied_table_needs_no_package_and_shows_other_scripts_by_number(tmp_path):
    tables = table_latex(first_matrix(PROBLEM)) + table_latex(first_matrix(SCRIPTS, marked=True))
    source = rf"\documentclass{{article}}\textwidth=100cm\pdfpagewidth=110cm\begin{{document}}{tables}\end{{document}}"
    assert "[U+5317][U+4EAC]" in compiled_text(source, tmp_path)


@pytest.mark.slow
def test_lualatex_prints_other_scripts(tmp_path):
    text = compiled_text(steps_report(SCRIPTS.history()).written("latex"), tmp_path, "lualatex")
    assert all(label in text for label in ("北京", "Москва", "Αθήνα")) and "U+" not in text


@pytest.mark.parametrize("format", ["text", "json", "markdown", "latex"])
def test_no_control_character_reaches_a_terminal(format):
    problem = Problem(from_triangle(["\x1b[2Jx", "a\x9b\u202eb"], [[], [1]]), "single")
    assert not set(steps_report(problem.history()).written(format)) & set("\x1b\x9b\u202e")
