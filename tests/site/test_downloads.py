import json
import re

import pytest

from publishing import record
from publishing.citation import Citation
from publishing.example_pages import example_files
from tests.building import ROOT
from tests.office import converted, is_a_tree_on_white
from tests.site.reading_back import page
from tests.typesetting import compiled_text
from tutorial_engine import InputError, example_ids, load_example
from tutorial_engine.commands.main import main
from tutorial_engine.version import RELEASE_DATE, __version__

each_example = pytest.mark.parametrize("id", example_ids())


@each_example
def test_the_pages_own_command_reads_its_csv_back_to_the_same_result(built_site, id, capsys, monkeypatch):
    monkeypatch.chdir(built_site / "examples" / id)
    [line] = re.findall("tutorial-engine (cut data.csv.*)", page(built_site, f"examples/{id}").get_text())
    result = json.loads((built_site / "examples" / id / "result.json").read_bytes())
    assert main([*line.split(), "--format", "json"]) == 0
    cut = json.loads(capsys.readouterr().out)
    assert (cut["partitions"], cut["verdict"]) == (result["partitions"], result["verdict"])
    assert main([*line.replace("cut", "steps").split()[:-2], "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["steps"] == result["steps"]


@each_example
def test_downloads_stand_beside_the_page(built_site, id):
    html = page(built_site, f"examples/{id}")
    names = {link["href"] for link in html.select("a[download]")}
    assert names == {
        *([] if id in ("iris", "eurodist") else ["slides.tex", "solution.html", "stepper.html"]),
        *("data.csv", "result.json", "solution.tex", "solution.md.txt", "citation.bib"),
        *(f"dendrogram.{x}" for x in ("svg", "pdf", "png")),
    }
    assert html.select_one(f'a[href$="#v=1&example={id}"]')
    assert html.select_one("meta[name=citation_title]")["content"] == load_example(id).title
    assert page(built_site, "examples").select_one(f'.te-gallery a[href="{id}/"]')


@each_example
def test_the_solution_compiles(built_site, id, tmp_path):
    text = compiled_text((built_site / "examples" / id / "solution.tex").read_text(encoding="utf-8"), tmp_path)
    assert record.fingerprint(load_example(id)) in text


def test_the_markdown_solution_makes_a_word_file_with_its_trees_and_credit(built_site):
    markdown = (built_site / "examples/average-divergence/solution.md.txt").read_text(encoding="utf-8")
    pictures = converted(markdown, "docx").pictures
    assert len(pictures) == 4 and all(map(is_a_tree_on_white, pictures)) and "CC BY 4.0" in markdown


def test_the_embed_code_has_an_address_only_if_the_site_has():
    for site, source in [(None, ""), ("https://example.org/ties", "https://example.org/ties/examples/hidden-tie/")]:
        text = example_files(load_example("hidden-tie"), site)["examples/hidden-tie/index.md"]
        assert f'<iframe src="{source}stepper.html"' in text and ("beside your course page" in text) == (not site)


def test_the_slides_compile_with_their_credit_and_comparison(built_site, tmp_path):
    text = compiled_text((built_site / "examples/rounding-tie/slides.tex").read_text(encoding="utf-8"), tmp_path)
    assert all(words in " ".join(text.split()) for words in ("Steinbach", "Step 5 of 5", "Unique", "The cuts compared"))


def test_a_solutions_body_can_be_pasted_elsewhere(built_site, tmp_path):
    source = (built_site / "examples/average-divergence/solution.tex").read_text(encoding="utf-8")
    body = source.partition("\\begin{document}")[2]
    assert "ACD" in compiled_text(
        "\\documentclass{article}\\usepackage{tikz}\\begin{document}\\sloppy" + body, tmp_path
    )


def test_the_figure_has_every_branch(built_site):
    svg = (built_site / "examples/quiz-average/dendrogram.svg").read_text(encoding="utf-8")
    assert re.findall(r">(\w+, then \w+)<", svg) == ["AB, then ABC", "AB, then CD", "AC, then ABC", "AC, then ACD"]


@each_example
def test_an_example_links_to_its_lesson(built_site, id):
    link = page(built_site, f"examples/{id}").find("a", string="its lesson")
    assert link["href"].startswith(("../../basics/", "../../further/", "../../notebooks/"))


@pytest.mark.parametrize(
    ("id", "cuts"),
    [
        ("rounding-tie", {"Exact": "A|BCEF|D", "Rounded": "A|BCEF|D or A|BE|CDF"}),
        ("merge-at-cut", {"Just below the merge": "A|B|C", "At the merge": "AB|C"}),
        ("metric-and-scale", {"Euclidean": "ABC|D", "Manhattan": "AB|CD", "Standardized": "ACD|B"}),
        (
            "seven-linkages",
            {"Single": "ABCDEF|G", "Complete": "ABCFG|DE", "Average": "ABCF|DEG", "Weighted": "ABCDE|FG"}
            | {"Centroid": "ABCDF|EG", "Median": "ABCDFG|E", "Ward": "ABC|DEFG"},
        ),
    ],
)
def test_the_page_and_the_downloads_show_what_the_title_promises(built_site, id, cuts):
    rows = page(built_site, f"examples/{id}").select(".te-view-comparison tbody tr")
    shown = {row.th.get_text(): re.sub(r"\s*\|\s*", "|", row.select("td")[1].get_text()) for row in rows}
    assert shown == cuts
    for name in ("dendrogram.svg", "solution.tex", "solution.html", "slides.tex", "result.json"):
        text = (built_site / "examples" / id / name).read_text(encoding="utf-8")
        assert [title for title in cuts if title not in text] == [], name


def test_a_citation_has_an_address_only_if_the_site_has():
    example = load_example("six-objects")
    unplaced = Citation(example, None)
    assert "http" not in unplaced.text + unplaced.bibtex
    citation = Citation(example, "https://example.org/ties/")
    assert "url = {https://example.org/ties/examples/six-objects/}" in citation.bibtex
    assert all(part in citation.text for part in ("six-objects", __version__, "CC BY 4.0", record.fingerprint(example)))


def test_the_citation_file_names_this_release():
    text = (ROOT / "CITATION.cff").read_text()
    assert f"\nversion: {__version__}\n" in text
    assert RELEASE_DATE in text


class TestTheRecord:
    @pytest.fixture
    def root(self, tmp_path):
        (tmp_path / "examples").mkdir()
        (tmp_path / "examples/trio.toml").write_text('title = "T"\nlinkage = "single"\ndata = "AB 1\\nAC 2\\nBC 3"\n')
        (tmp_path / record.RECORD).write_text('{"examples": {}, "corrections": []}')
        record.update_record(tmp_path)
        return tmp_path

    def check_after(self, root, old, new):
        path = root / "examples/trio.toml"
        path.write_text(path.read_text().replace(old, new))
        record.check_record(root, [load_example("trio", root / "examples")])

    def test_wording_and_row_order_may_change(self, root):
        self.check_after(root, '"T"', '"A better title"')
        self.check_after(root, "AB 1\\nAC 2", "AC 2.0\\nAB 1")
        assert record.corrections_markdown(root) == "No published example has been corrected."

    @pytest.mark.parametrize(("old", "new"), [("BC 3", "BC 3.0001"), ("single", "complete")])
    def test_a_number_may_not_without_a_correction(self, root, old, new):
        with pytest.raises(InputError, match="trio have changed"):
            self.check_after(root, old, new)
        record.update_record(root)
        with pytest.raises(InputError, match="trio have changed"):
            self.check_after(root, "", "")
        with pytest.raises(InputError, match="needs a reason"):
            record.update_record(root, "trio")
        record.update_record(root, "trio", "A value was mistyped")
        self.check_after(root, "", "")
        assert "A value was mistyped." in record.corrections_markdown(root)

    def test_an_address_may_not_disappear(self, root):
        with pytest.raises(InputError, match="examples/trio/ would disappear"):
            record.check_record(root, [])
