"""Whose work the site says a thing is: the source view, citations, meta tags and licences."""

import re
from dataclasses import replace
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from markdown import markdown

from publishing.citation import Citation
from tests.building import ROOT
from tests.site.reading_back import page
from tutorial_engine import example_ids, load_example
from tutorial_engine.site.directive import Page
from tutorial_engine.site.extension import TutorialEngineExtension


def source_of(example):
    extension = TutorialEngineExtension(Page(example_id=example.id, examples={example.id: example}))
    return BeautifulSoup(markdown("@{show source}", extensions=[extension]), "html.parser")


@pytest.mark.parametrize("id", example_ids())
def test_elsewhere_our_examples_are_credited_to_us(id):
    source = source_of(load_example(id))
    assert "is by The Tied Distances project. Text and figures: CC BY 4.0." in source.get_text()
    assert load_example(id).credit in source.get_text()
    assert source.a["href"] == "https://creativecommons.org/licenses/by/4.0/"


@pytest.mark.parametrize("author", ["", "A. <b>Teacher</b> & Co"])
def test_an_instructors_example_is_never_credited_to_us(author):
    example = replace(load_example("inversion"), author=author, licence="", credit="From 50% of my class.")
    citation = Citation(example, None)
    for text in (source_of(example).get_text(), citation.text, str(citation.tags)):
        assert author in text
        assert not re.search("Tied.Distances|CC BY|release", text, re.IGNORECASE)
    assert not re.search("Tied.Distances|CC BY|release", citation.bibtex, re.IGNORECASE)
    assert ("author =" in citation.bibtex) == bool(author)
    assert r"50\% of my class" in citation.bibtex


def test_a_citation_licenses_the_text_and_credits_the_data():
    citation = Citation(load_example("eurodist"), None)
    for text in (citation.text, citation.bibtex, dict(citation.tags)["dc.rights"]):
        assert re.findall(".{18}CC BY", text) == ["Text and figures: CC BY"]
        assert "The Cambridge Encyclopaedia" in text


@pytest.mark.parametrize(
    ("address", "title"),
    [
        (".", "Ties in hierarchical clustering"),
        ("basics/disjoint-ties", "Disjoint ties"),
        ("notebooks/real-data", "Ties in real data"),
        ("examples/iris", "Iris flowers"),
    ],
)
def test_the_tags_give_the_pages_own_title_and_keep_the_projects_name_whole(built_site, address, title):
    tags = {tag["name"]: tag["content"] for tag in page(built_site, address).select("meta[name]")}
    assert tags["citation_title"] == title
    assert tags["citation_author"] == "The Tied Distances project,"
    assert tags["dc.rights"].startswith("Text and figures: ")


@pytest.fixture(scope="module")
def licences(built_site):
    return {entry.summary.get_text(): entry.get_text() for entry in page(built_site, "licences").select("details")}


def test_the_licences_are_whole_and_every_page_leads_to_them(built_site, licences):
    assert (ROOT / "node_modules/katex/LICENSE").read_text(encoding="utf-8") in licences["KaTeX"]
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in licences["CPython (Python-2.0.1)"]
    assert page(built_site, "basics/disjoint-ties").select_one("footer a[href='../../licences/']")


def test_the_fonts_are_listed_as_they_describe_themselves(licences):
    listed = licences["KaTeX's fonts (OFL-1.1)"]
    for path in [*ROOT.glob("node_modules/katex/dist/fonts/*.ttf")] or pytest.fail("There are no fonts."):
        terms = TTFont(path)["name"].getDebugName(13)
        assert "SIL Open Font License, Version 1.1" in terms
        assert all(part in listed for part in re.findall(r"Copyright [^<]*(?= \(<)|KaTeX_\w+", terms))


def test_each_package_that_the_playground_ships_has_its_licence(built_site, licences):
    archives = [path for path in built_site.glob("assets/pyodide/*.zip") if path.name != "python_stdlib.zip"]
    shipped = {re.split("[/-]", name)[0] for path in archives for name in ZipFile(path).namelist()}
    assert shipped - {name.replace("-", "_").lower() for name in licences} == {"tutorial_engine", "publishing"}
