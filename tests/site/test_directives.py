import re
from dataclasses import fields

import pytest
from bs4 import BeautifulSoup
from markdown import markdown
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from tests.building import ROOT
from tutorial_engine import Example
from tutorial_engine.reading.options import READING_OPTIONS
from tutorial_engine.site.directive import DirectiveError
from tutorial_engine.site.values import VALUES
from tutorial_engine.site.views import VIEWS

EXTENSIONS = ["tutorial_engine.site.extension", "admonition", "tables", "pymdownx.superfences", "pymdownx.arithmatex"]


def rendered(source):
    settings = {"pymdownx.arithmatex": {"generic": True}}
    html = markdown("@{use average-divergence}\n\n" + source, extensions=EXTENSIONS, extension_configs=settings)
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("@{height 3}", "1.35"),
        ("@{height 3 after=A+C}", "43/30 ≈ 1.43"),
        ("@{height 3 after=A+C as=exact} @{height 3 after=A+C decimals=4}", "43/30 ≈1.4333"),
        ("@{heights example=six-objects}", "0.5, ≈0.71, 1, ≈1.41 and 2.5"),
        ("@{heights or=yes}", "1, 1.1 or 1.35"),
        ("@{distance AB D}", "1.45"),
        ("@{eligible 1}", "A with B, and A with C"),
        ("@{partitions k=2 or=yes}", "AB | CD or ACD | B"),
        ("@{verdict h=1 linkage=single}, @{histories words=yes}", "unique, two"),
        ("@{float-update 1 C example=hidden-tie}", "1.2000000000000002"),
        ("@{fused h=1}", "ABC | D"),
        ("@{cophenetic A B}, @{cophenetic B A after=A+C as=exact}", "1, 43/30"),
        ("@{cophenetic-matrices}, @{cophenetic-matrices linkage=single}", "2, 1"),
        ("$x = @{height 3 after=A+C}$", r"\(x = 43/30\)"),
        (r"$\frac{@{height 1}}{@{height 2}}$", r"\(\frac{1}{1.1}\)"),
        ("True.@{claim cuts k=2 == 2}@{claim ABC|D not-in partitions k=2}@{claim height 2 < 27/20}", "True."),
        ("`@{nonsense}`", "@{nonsense}"),
        ("```\n@{nonsense}\n```", "@{nonsense}"),
        (r"$\begin{array}{@{}l@{\,}}x\end{array}$", r"\(\begin{array}{@{}l@{\,}}x\end{array}\)"),
        ("It costs $5, or @{height 1} of $6.", "It costs $5, or 1 of $6."),
    ],
)
def test_values(source, text):
    assert rendered(source).get_text().strip() == text


def test_a_partition_does_not_split_a_table_cell():
    assert [td.get_text() for td in rendered("| a | b |\n|--|--|\n| @{partition k=2} | x |").select("td")] == [
        "AB | CD",
        "x",
    ]


def test_a_view_stays_inside_its_box_and_has_a_stable_anchor():
    html = rendered("!!! note\n\n    Before.\n    @{show step 2}\n    After.\n\n@{show step 2}")
    assert html.select_one(".admonition > #average-divergence-step-2 table")
    assert html.select_one("#average-divergence-step-2_2")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("@{use nothing}", "no example 'nothing'"),
        ("@{hieght 1}", "Unknown directive"),
        ("@{height}", "needs a step number"),
        ("@{height 4}", "numbered 1 to 3"),
        ("@{height -1}", "not a whole number, zero or more"),
        ("@{height 1 decimals=1234567890}", "of up to 9 digits"),
        (f"@{{claim histories == {'9' * 200}}}", "The claim is false"),
        ("@{height 1 colour=red}", "does not take 'colour='"),
        ("@{height 1 2}", "does not take '2'"),
        ("@{height 1", "closing brace"),
        ("@{height 1 after=C+D}", "not eligible"),
        ("@{distance AC B}", "no cluster AC"),
        ("@{cophenetic A A}", "two different objects"),
        ("@{cophenetic AB C}", "not an object"),
        ("@{cophenetic-matrices example=iris}", "too many histories"),
        ("@{show cophenetic example=iris}", "at most 12 objects"),
        ("@{verdict}", "either a number of clusters or a height"),
        ("$@{partition k=2}$", "Only numbers"),
        ("@{show nothing}", "Unknown view"),
        ("@{show scatter}", "Only points"),
        ("See @{show matrix}", "line of its own"),
        ("@{claim verdict k=2 == unique}", "The claim is false"),
        ("@{claim height 3 == 1.350001}", "The claim is false"),
        ("@{claim height 3 == height 3 after=A+C}", "The claim is false"),
        ("@{claim partitions k=2 == AB|CD}", "The claim is false"),
        ("@{claim 1 == 1}", "computed value"),
        ("@{claim verdict k=2}", "exactly one of"),
        ("@{claim verdict k=2 != verdcit k=3}", "Unknown value"),
    ],
)
def test_a_broken_directive_is_an_error(source, message):
    with pytest.raises(DirectiveError, match=message):
        rendered(source)


@pytest.mark.parametrize(
    ("left", "relation", "right"),
    [
        ("CD|AB", "in", "partitions k=2"),
        ("partition k=2", "==", "D,C | BA"),
        ("partition k=2", "in", "ACD|B, AB|CD"),
        ("partitions k=2", "==", "B|ACD, AB|CD"),
        ("partitions k=2", "==", "A,B|C,D; A,C,D|B"),
        ("partitions k=2 linkage=complete example=disjoint-ties", "==", "partition k=2"),
        ("cluster 2", "==", "DC"),
        ("merge 3", "==", "DC with AB"),
        ("merge 1 after=A+C", "in", "eligible 1"),
        ("C and A", "in", "eligible 1"),
        ("eligible 1", "==", "C with A, A with B"),
        ("nested", "==", "((D,C), (B,A))"),
        ("leaves after=A+C", "==", "A,C,D,B"),
        ("heights", "==", "1.0, 11/10, 1.350"),
        ("1.10", "in", "heights"),
        ("update 1 C", "==", "5/4"),
        ("float-update 1 C example=hidden-tie", "==", "1.2000000000000002"),
        ("height 2 example=six-objects", "==", "sqrt(2)/2"),
        ("point B example=six-objects", "==", "(1.50, 3/2)"),
        ("movers k=2", "==", "A"),
        ("movers k=1", "==", "none"),
        ("tie 2", "==", "none"),
        ("verdict k=2", "==", "not unique"),
        ("choices 1", "==", "histories"),
        ("merge 1 example=eurodist", "==", "Lyons and Geneva"),
    ],
)
def test_a_claim_is_about_meaning_and_its_opposite_fails(left, relation, right):
    opposite = {"==": "!=", "in": "not-in"}[relation]
    rendered(f"@{{claim {left} {relation} {right}}}")
    with pytest.raises(DirectiveError, match="The claim is false"):
        rendered(f"@{{claim {left} {opposite} {right}}}")


@pytest.mark.parametrize(
    "claim",
    ["heights == 1.35, 1.1, 1", "leaves == B, A, C, D", "nested == (((A, B), C), D)", "eligible 1 == A with B"],
)
def test_order_and_shape_count_where_they_mean_something(claim):
    with pytest.raises(DirectiveError, match="The claim is false"):
        rendered(f"@{{claim {claim}}}")


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("verdict k=2 != not-unique", "not a verdict. Write one of: unique, unique as written, not unique, undecided"),
        ("tie 1 != overlaping", "not a kind of tie"),
        ("AB|C not-in partitions k=2", "not a partition"),
        ("AB|BCD not-in partitions k=2", "not a partition"),
        ("AB|CE not-in partitions k=2", "not a partition"),
        ("AB||CD not-in partitions k=2", "not a partition"),
        ("partitions k=2 != AB|CD, AB", "not a list of partitions"),
        ("cluster 1 != ab", "not a cluster"),
        ("cluster 1 != AAB", "not a cluster"),
        ("merge 1 != A+B", "not a pair"),
        ("merge 1 != AB and B", "not a pair"),
        ("nested != ((A, B), C, D)", "not a tree"),
        ("nested != ((A, B), (C, D)", "not a tree"),
        ("nested != ((A, B), C)", "not a tree"),
        ("leaves != A, B, C", "not an order of the leaves"),
        ("Z not-in movers k=2", "not an object"),
        ("height 3 != 1,35", "not a number"),
        ("histories != two", "not a count"),
        ("point A example=six-objects != 1 1", "not a point"),
        ("verdict k=2 != partition k=2", "Cannot compare a verdict with a partition"),
        ("cluster 1 not-in partitions k=2", "Cannot compare a cluster with a partition"),
        ("A not-in cluster 1", "must be a list"),
        ("cluster 1 < ABC", "needs a number on each side"),
        ("verdict k=2 !=", "something on each side"),
    ],
)
def test_a_claim_that_means_nothing_is_refused(claim, message):
    with pytest.raises(DirectiveError, match=message):
        rendered(f"@{{claim {claim}}}")


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("@{height 9}", 3),
        ("```\n@{height 9}\n\n```\n\n`@{height 9}` @{height 1}\n@{height 9}\n\n```\n@{height 9}\n```", 9),
        ("!!! note\r\n\r\n    ```\r\n    code\r\n    ```\r\n\r\n\t@{height\r\n    9}", 9),
        ("@{show matrix}\n\n$$\n@{height 1} +\n@{height 9}\n$$", 7),
    ],
)
def test_an_error_gives_its_line(source, line):
    with pytest.raises(DirectiveError, match=rf"^line {line}: @\{{height 9\}}: The steps"):
        rendered(source)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_build_counts_front_matter_in_the_line(tmp_path, caplog, newline):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text("---\ntitle: Ties\n---\n\n# Ties\n\n@{use nothing}\n", newline=newline)
    (tmp_path / "mkdocs.yml").write_text("site_name: Tiny\nplugins: [tutorial-engine]\n")
    with pytest.raises(Abort):
        build(load_config(str(tmp_path / "mkdocs.yml")))
    assert "index.md: line 7: @{use nothing}: There is no example" in caplog.text


@pytest.mark.parametrize(
    ("name", "heading", "names"),
    [
        ("writing", "Values", {*VALUES}),
        ("writing", "Views", {*VIEWS}),
        (
            "example-files",
            "Keys",
            {field.name for field in fields(Example)} - {"id", "options", "migrated"} | {*READING_OPTIONS, "format"},
        ),
    ],
)
def test_the_reference_lists_every_value_view_and_key(name, heading, names):
    page = (ROOT / f"docs/reference/{name}.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE))
    assert set(re.findall(r"`([a-z-]+)[^`]*`", first_cells)) == names
