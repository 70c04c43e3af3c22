"""The playground in a real browser. Most tests share one page, since Python takes seconds to start."""

import json
import random
import re
from io import BytesIO
from itertools import combinations
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from openpyxl import Workbook
from playwright.sync_api import Expect

from publishing.playground.session import Session
from tests.browser.launching import nginx
from tests.browser.watching import serious_violations
from tests.office import converted, is_a_tree_on_white
from tutorial_engine import load_example
from tutorial_engine.commands.main import main
from tutorial_engine.core.linkages import LINKAGES
from tutorial_engine.core.metrics import METRICS
from tutorial_engine.reading.options import READING_OPTIONS

PATIENCE_MS = 60_000
OPENING = "Not unique: the cut into 2 clusters can give 2 partitions."
ROUNDED = "A,B,1.41\nA,C,1.42\nB,C,2.55"
LAPTOP = {"width": 1366, "height": 650}


def ratings(rows, columns):
    draw = random.Random(rows).choices
    lines = [["id", *(f"q{i}" for i in range(columns))], *([f"r{i}", *draw("12345", k=columns)] for i in range(rows))]
    return "\n".join(map(",".join, lines))


def link_to(**settings):
    return "#" + urlencode({"v": 1} | settings)


# Proved at once, but with far too many partitions to list.
SURVEY = link_to(data=ratings(200, 6), linkage="ward", budget=3600, clusters=4)

eventually = Expect()
eventually.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def started(browser, site_url):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.faults, page.requests_made, page.pythons = [], [], []
        context.on("request", lambda request: page.requests_made.append(request))
        page.on("console", lambda m: m.type in ("error", "warning") and page.faults.append(m.text))
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        page.on("worker", lambda worker: "playground" in worker.url and page.pythons.append(worker))
        page.goto(f"{site_url}playground/")
        page.get_by_text("Ready.").wait_for()
        yield page


@pytest.fixture
def page(started, site_url):
    """The shared page, at its opening example. No test may leave an error, or send anything anywhere."""
    yield settled(follow(started, "#v=1&example=average-divergence"))
    faults, started.faults = started.faults, []
    assert faults == []
    assert {r.method for r in started.requests_made} <= {"GET", "HEAD"}
    assert [r.url for r in started.requests_made if not r.url.startswith((site_url, "blob:", "data:"))] == []


@pytest.fixture
def laptop(page):
    before = page.viewport_size
    page.set_viewport_size(LAPTOP)
    page.evaluate("scrollTo(0, 0)")
    yield page
    page.set_viewport_size(before)


def in_sight(locator):
    """Whether nothing covers or clips it, near its top and near its bottom."""
    script = """node => {
      const { top, bottom, left, width } = node.getBoundingClientRect();
      return [top + 4, bottom - 4].every(y => node.contains(document.elementFromPoint(left + width / 2, y)));
    }"""
    return locator.evaluate(script)


def control(page, label):
    return page.get_by_label(label, exact=True)


def status(page):
    return page.get_by_role("status")


def settled(page):
    page.locator("[data-state=settled]").wait_for(state="attached", timeout=PATIENCE_MS)
    return page


def follow(page, fragment):
    script = """fragment => new Promise(done => {
      history.replaceState(null, "", "#elsewhere");
      addEventListener("hashchange", () => done(), { once: true });
      location.hash = fragment;
    })"""
    page.evaluate(script, fragment)
    return page


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.path().read_text(encoding="utf-8")


def printed(capsys, *arguments):
    main(list(map(str, arguments)))
    return capsys.readouterr()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return page


def copied(page, button):
    page.locator(button).click()
    return page.evaluate("navigator.clipboard.readText()")


def choose(page, name, contents):
    control(page, "Choose a file").set_input_files({"name": name, "mimeType": "text/csv", "buffer": contents})


def trees(page):
    return page.locator("[data-part=dendrograms] svg")


# Each kind of arithmetic and of input, in the browser's Python.
@pytest.mark.parametrize("id", ["all-equal", "eurodist", "hidden-tie", "inversion", "iris", "root-tie", "ward-line"])
def test_the_json_is_the_text_that_the_command_prints(page, capsys, id):
    follow(page, f"#v=1&example={id}")
    expected = printed(capsys, "cut", id, "--clusters", load_example(id).clusters, "--format", "json").out
    assert downloaded(page, "JSON") == expected


@pytest.mark.parametrize(("id", "count"), [("average-divergence", 2), ("six-objects", 1), ("eurodist", 2)])
def test_the_svg_file_holds_the_trees_on_the_screen(page, id, count):
    shown = trees(settled(follow(page, f"#v=1&example={id}"))).locator("> title").all_text_contents()
    assert len(shown) == count
    assert ElementTree.fromstring(downloaded(page, "SVG")).find("{*}title").text == " ".join(shown)


def test_a_typo_in_a_matrix_leads_to_its_cell_and_a_corrected_matrix_is_asked_about(page):
    typo, corrected = "0 1 4\n1 0 2\n4 3 0", "0 1 4\n1 0 2\n4 2 0"
    error, reading = page.locator("#pg-error"), page.locator("[data-part=reading]")
    page.locator("#pg-data").fill(typo)
    eventually(error).to_contain_text("row 'B', column 'C' holds 2, but row 'C', column 'B' holds 3.")
    assert error.get_by_role("button").count() == 0

    settled(follow(page, "#v=1&data=0+1+4%0A1+0+2%0A4+2+0&input=points&linkage=average&clusters=2"))
    eventually(reading).to_contain_text("points with 3 columns")
    for button, expected in [("rows that are points", "points with 3 columns"), ("a distance matrix", "square matrix")]:
        for text in (typo, corrected):
            # Unlike fill, this edits the text in place, which keeps the options.
            page.locator("#pg-data").evaluate(
                "(box, text) => { box.value = text; box.dispatchEvent(new Event('input', { bubbles: true })); }", text
            )
        eventually(error).to_contain_text("now a valid distance matrix")
        eventually(settled(press(page, button)).locator("[data-part=reading]")).to_contain_text(expected)
        eventually(error).to_be_empty()


def test_the_markdown_download_holds_its_trees(page):
    markdown = downloaded(page, "Markdown")
    pictures = converted(markdown, "docx").pictures
    assert "History 2: AC first" in markdown and len(pictures) == 4 and all(map(is_a_tree_on_white, pictures))


def test_the_other_downloads(page):
    assert r"\end{document}" in downloaded(page, "LaTeX")
    assert len(json.loads(downloaded(page, "steps"))["steps"]) == 3
    assert json.loads(downloaded(page, "histories"))["history_count"] == 2


# Release 1.0.0 wrote these links, or showed them in its manual.
@pytest.mark.parametrize(
    ("fragment", "data", "verdict"),
    [
        ("#v=1&example=iris&linkage=single&height=0.8", load_example("iris").data, "Unique: every history gives"),
        ("#v=1&example=rounding-tie&round=2", load_example("rounding-tie").data, "Not unique: the cut into 3 clusters"),
        ("#v=1&data=A,B,1%0AA,C,1%0AB,C,2&linkage=complete&clusters=2", "A,B,1\nA,C,1\nB,C,2", OPENING),
        (
            "#v=1&data=x+y+z+id%0A0+0+5+p%0A1+1+6+q%0A2+2.1+9+r&linkage=average&metric=manhattan&input=points"
            "&header=yes&labels=id&columns=x,y&standardize=yes&round=3&tolerance=10%25&budget=60&clusters=2",
            "x y z id\n0 0 5 p\n1 1 6 q\n2 2.1 9 r",
            OPENING,
        ),
        (
            "#v=1&data=Ort%3Bx%0A%22K%C3%B6ln+%26+%231%22%3B0%0A50%25%2B%3B1,5%0A%E6%9D%B1%E4%BA%AC%3D%3B3%0A"
            "&linkage=complete&metric=chebyshev&height=sqrt%289%29%2F2",
            'Ort;x\n"Köln & #1";0\n50%+;1,5\n東京=;3\n',
            "Not unique: the cut at height 1.5 can give 2 partitions.",
        ),
        (
            "#v=1&data=0%091%0A1%090%0A&linkage=ward&input=points&header=no&labels=none&clusters=2",
            "0\t1\n1\t0\n",
            "Unique: every history gives the same cut into 2 clusters.",
        ),
    ],
    ids=["height", "round", "pairs", "every key", "escapes", "tabs"],
)
def test_links_of_version_one_keep_their_meaning_and_their_keys(page, site_url, fragment, data, verdict):
    assert status(settled(follow(page, fragment))).inner_text().startswith(verdict)
    assert control(page, "Data").input_value() == data
    # The link is written from the controls, so each of them holds its setting.
    (start, *keys, last), given = copied(page, "#pg-share").split("&"), fragment.split("&")
    assert (start, sorted(keys), last) == (f"{site_url}playground/#v=1", sorted(given[1:-1]), given[-1])


def test_every_option_of_the_readers_has_a_place_in_a_link(page):
    assert set(READING_OPTIONS) <= set(page.evaluate("TutorialEngine.link.DEFAULTS"))


def test_a_question_link_hides_the_answer_until_it_is_asked_for(page):
    question = copied(page, "#pg-share-question")
    assert "#v=1&question=yes&data=" in question and "average-divergence" not in question
    settled(follow(page, question[question.index("#") :]))
    shown = page.locator("#pg").inner_text()
    assert "whether the cut into 2 clusters is unique" in shown and "1.8" in shown
    example = load_example("average-divergence")
    assert not [text for text in ("Not unique", "History", "Download", example.title, example.teaches) if text in shown]
    for work, finding in [("A+C at 1; AC+D at 1.2", "Step 2 is the first wrong"), ("<b>", "'<'"), ("AC 1", "Valid so")]:
        control(page, "Your merges, in order").fill(work)
        assert page.locator("#pg-finding").inner_text() == ""
        eventually(press(page, "Check").locator("#pg-finding")).to_contain_text(finding)
    assert serious_violations(page) == []
    assert status(settled(press(page, "Show the answer"))).inner_text() == OPENING and trees(page).count() == 2


def test_a_question_link_hides_the_pages_own_answer_before_any_script_file_runs(browser, site_url):
    with browser.new_context() as context:
        context.route("**/*.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{site_url}playground/#v=1&question=yes&example=average-divergence")
        assert OPENING in page.locator("#pg").text_content() and "unique" not in page.locator("#pg").inner_text()


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("#v=2&example=iris", "later version"),
        ("#example=iris", "must start with"),
        ("#v=1&example=<b>x</b>", 'no example "<b>x</b>"'),
        ("#v=1&example=iris&linkage=best", "not a value for linkage"),
        ("#v=1&example=iris&k=3", "unknown key"),
        ('#v=1&data=A,B,1%0A"]%', "cut short"),
    ],
)
def test_a_broken_link_gets_a_message_and_no_verdict(page, fragment, message):
    assert message in follow(page, fragment).locator("#pg-notice").inner_text()
    assert control(page, "Data").input_value() == load_example("average-divergence").data
    assert status(page).inner_text() == "No verdict: the link was not opened." and trees(page).count() == 0


@pytest.mark.parametrize(("link", "heading"), [(".headerlink", "#what-it-reads"), (".md-skip", "#playground")])
def test_going_to_a_heading_keeps_the_problem_in_the_address(page, link, heading):
    settled(follow(page, "#v=1&example=disjoint-ties")).locator(f"{link}[href='{heading}']").dispatch_event("click")
    eventually(page.locator(heading)).to_be_in_viewport()
    page.wait_for_function("location.hash === '#v=1&example=disjoint-ties'")
    assert page.locator("#pg-notice").inner_text() == ""


def test_back_to_the_plain_address_shows_the_opening_example(page):
    page.evaluate("history.pushState(null, '', location.pathname); location.hash = '#v=1&example=six-objects'")
    eventually(status(page)).to_contain_text("Unique")
    page.go_back()
    eventually(status(page)).to_have_text(OPENING)
    assert control(page, "Example").input_value() == "average-divergence"


def test_an_empty_cut_withdraws_the_verdict_and_a_height_takes_a_decimal_comma(page):
    control(page, "Clusters").fill("")
    assert settled(page).locator("#pg-error").inner_text().startswith("Say where to cut")
    assert status(page).inner_text() == "No verdict: the input needs a change." and trees(page).count() == 0
    control(page, "Height").fill("1,05")
    assert "the cut at height 1.05 " in status(settled(page)).inner_text()


def test_the_controls_for_similarities_unsquared_updates_and_metrics(page):
    reading = page.locator("[data-part=reading]")
    control(page, "Data").fill("A,B,0.9\nA,C,0.9\nB,C,0.2")
    page.locator("#pg-more").evaluate("details => details.open = true")
    control(page, "Values are").select_option("Similarities")
    control(page, "Linkage").select_option("ward")
    control(page, "Unsquared").select_option("yes")
    settled(page)
    assert "1 − s" in reading.inner_text() and "unsquared" in reading.inner_text().lower()
    press(page, "Clear these options")
    control(page, "Linkage").select_option("average")
    control(page, "Data").fill("name,p,q\nA,1,0\nB,1,1\nC,0,1")
    for metric in ("Jaccard", "Bray-Curtis", "Cosine"):
        control(page, "Metric").select_option(metric)
        assert status(settled(page)).inner_text() == OPENING and metric.lower() in reading.inner_text().lower()


def test_labels_stay_text(page):
    labels = ["<b>x</b>", "<img src=x>", "</script>'''$y$"]
    control(page, "Data").fill("\n".join(f"{a},{b},1" for a, b in combinations(labels, 2)))
    settled(page).get_by_role("button", name=f"Merge {labels[0]} and {labels[1]}").click()
    page.get_by_text("After step 1 of 2", exact=True).wait_for()
    assert page.locator("#pg :is(b, img, script)").count() == 0
    for place in ("#pg-grid", "[data-part=dendrograms]", "[data-part=stepper]", "[data-part=solution]"):
        assert all(label in page.locator(place).text_content() for label in labels)


def test_breaking_a_tie_in_the_grid_leaves_one_tree(page):
    assert trees(page).count() == 2
    control(page, "A to C").fill("")
    control(page, "A to C").press_sequentially("1.05")
    eventually(control(settled(page), "A to C")).to_be_focused()
    assert control(page, "C to A").input_value() == "1.05"
    assert "C,1.05,1.5,0,1.1" in control(page, "Data").input_value()
    assert trees(page).count() == 1 and status(page).inner_text().startswith("Unique")


def test_a_doubt_is_a_question_and_a_column_can_change_its_role(page):
    control(page, "Data").fill(text := "x,y,class\n0,0,1\n1.5,0,1\n3,0,2\n")
    assert "may hold the code of a class" in settled(page).locator("#pg-error").inner_text()
    assert control(page, "Data").input_value() == text
    assert status(page).inner_text().startswith("No verdict") and trees(page).count() == 0
    assert page.get_by_role("button", name="JSON").is_disabled()
    assert serious_violations(page) == []
    assert status(settled(press(page, "the table without column 'class'"))).inner_text() == OPENING
    assert control(page, "Role of column class").input_value() == "ignored"
    control(page, "Role of column class").select_option("Values")
    assert status(settled(page)).inner_text().startswith("Unique")
    control(page, "Data").fill("A,B,1\nA,C,1\nB,C,2")  # The choice of columns was for the last table.
    assert status(settled(page)).inner_text() == OPENING


def test_a_file_can_be_chosen_or_dropped_and_a_refused_one_gets_no_verdict(page):
    choose(page, "towns.csv", "Ort;x\r\nKöln;1,5\r\nZürich;4\r\n".encode("cp1252"))
    eventually(control(page, "Data")).to_have_value("Ort;x\nKöln;1,5\nZürich;4\n")
    files = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'a')); return d; }", "é,B,1"
    )
    control(page, "Data").dispatch_event("drop", {"dataTransfer": files})
    eventually(control(page, "Data")).to_have_value("é,B,1")
    for name, contents, cause in [("old.xls", b"\xd0\xcf\x11\xe0", "old .xls"), ("big.csv", b"1" * 2_000_001, "2 MB")]:
        choose(settled(page), name, contents)
        eventually(page.locator("#pg-error")).to_contain_text(cause)
        assert status(page).inner_text() == "No verdict: the file was not opened." and trees(page).count() == 0
        assert status(settled(press(page, "Use the data shown"))).inner_text().startswith("Unique")


def test_a_workbook_gives_its_stored_values_and_only_then_loads_its_reader(page):
    def reader_was_fetched():
        return any("/workbook-" in request.url for request in page.requests_made)

    book = Workbook()
    for row in (["name", "x"], ["P", 1], ["Q", 2]):
        book.active.append(row)
    sheet = book.create_sheet("Points")
    header, *rows = (line.split(",") for line in load_example("rounding-tie").data.split())
    sheet.append(header)
    for label, *values in rows:
        sheet.append([label, *map(float, values)])
    for cell in (*sheet["B"], *sheet["C"]):
        cell.number_format = "0.00"
    book.save(contents := BytesIO())
    control(page, "Linkage").select_option("single")
    control(page, "Clusters").fill("3")
    assert not reader_was_fetched()
    choose(page, "book.xlsx", contents.getvalue())
    page.locator("#pg-error").get_by_role("button", name="Points").click()
    page.wait_for_url("**/*example=rounding-tie*")  # The data are the example's, to the last digit.
    assert status(settled(page)).inner_text() == "Unique: every history gives the same cut into 3 clusters."
    assert reader_was_fetched() and "Points" in page.locator("#pg-source").inner_text()


def test_the_decoder_loads_only_for_a_file_that_needs_it(open_page, site_url):
    page, addresses = open_page(f"{site_url}playground/"), []  # The shared page may have it already.
    page.context.on("request", lambda request: addresses.append(request.url))
    page.get_by_text("Ready.").wait_for(timeout=PATIENCE_MS)

    def decoder_was_fetched():
        return any("/decoder-" in address for address in addresses)

    table = "name,x\n{},1\nB,2\nC,7\n".format
    choose(page, "plain.csv", table("Usk").encode())
    eventually(control(page, "Data")).to_have_value(table("Usk"))
    assert not decoder_was_fetched()
    choose(page, "towns.csv", table("Москва").encode("cp1251"))
    eventually(control(page, "Data")).to_have_value(table("Москва"))
    assert decoder_was_fetched() and "1251" in page.locator("#pg-source").inner_text()
    page.locator("[name=encoding]").evaluate("control => control.value = 'cp1250'")
    choose(page, "polish.csv", table("Łódź").encode("cp1250"))
    eventually(control(page, "Data")).to_have_value(table("Łódź"))


def test_typing_keeps_the_same_python(page):
    [*_, python] = before = list(page.pythons)
    control(page, "Data").fill("")
    control(page, "Data").press_sequentially("A,B,1\nA,C,1\nB,C,2")
    assert status(settled(page)).inner_text() == OPENING
    assert page.pythons == before and python in page.workers


def test_the_stepper_works_during_a_long_search_and_an_edit_overtakes_it(page):
    equal = "%0A".join(f"{a},{b},1" for a, b in combinations("ABCDEFGHIJKL", 2))  # Over a million partitions.
    follow(page, f"#v=1&data={equal}&linkage=average&budget=3600&clusters=6")
    page.get_by_role("button", name="Merge K and L").wait_for()  # The long list comes next.
    page.get_by_text("partitions so far").wait_for()
    press(press(page, "Merge K and L"), "Merge A and KL")
    eventually(page.get_by_text("After step 2 of 11", exact=True)).to_be_visible()
    assert "partitions so far" in page.locator("#pg-doing").inner_text()
    control(page, "Example").select_option("six-objects")
    assert status(settled(page)).inner_text().startswith("Unique")
    assert "6 objects" in page.locator("[data-part=reading]").inner_text()


def test_cancel_stays_in_sight_and_keeps_what_is_known(laptop):
    page = follow(laptop, SURVEY)
    eventually(page.locator("[data-part=cut]")).to_contain_text("Two histories prove the verdict")
    assert page.get_by_role("button", name="JSON").is_disabled()
    cancel = page.get_by_role("button", name="Cancel")
    assert in_sight(cancel)
    page.evaluate("scrollTo(0, 1200)")
    assert in_sight(cancel)
    cancel.click()
    assert "can give at least" in status(settled(page)).inner_text() and trees(page).count() >= 2
    assert re.search("lower bound|shares of a sample", page.locator("[data-part=cut]").inner_text())
    cut = json.loads(downloaded(page, "JSON"))
    assert (cut["verdict"], cut["stopped"]) == ("not unique", "interrupt")
    control(page, "Example").select_option("average-divergence")
    assert status(settled(page)).inner_text() == OPENING


def in_cpython(settings):
    """The download cut.json."""
    updates = map(json.loads, Session(lambda sentence: None, brief=None).answer(json.dumps(settings)))
    return next(update["files"]["cut.json"] for update in updates if "cut.json" in update.get("files", {}))


def test_a_survey_gets_the_sample_that_cpython_draws(page):
    settings = {"data": ratings(64, 6), "linkage": "complete", "metric": "manhattan", "budget": "3600", "clusters": "4"}
    follow(page, link_to(**settings))
    eventually(page.locator("[data-part=cut]")).to_contain_text("200 histories with ties broken at random")
    assert downloaded(page, "JSON") == in_cpython(settings)


# Pyodide's NumPy has 32-bit indices and default integers, and its own routines for floats.
CELLS = {
    "small counts": lambda rng: str(rng.randint(0, 9)),
    "past 32 bits": lambda rng: str(rng.randint(1, 4) * 3_000_000_001),
    "squares past 32 bits": lambda rng: str(rng.randint(1, 4) * 46_349),
    "two decimals": lambda rng: f"{rng.randint(1, 30) / 7:.2f}",
    "nine decimals": lambda rng: f"{rng.randint(1, 6) / 7:.9f}",
    "doubles": lambda rng: repr(rng.randint(1, 6) / 7),
    "past a double": lambda rng: f"{rng.randint(1, 4)}.{rng.randint(1, 3):022}",
}


@pytest.mark.parametrize("kind", CELLS)
def test_numpy_gives_the_same_answers_as_in_cpython(page, kind):
    rng = random.Random(kind)
    plain = [name for name, linkage in LINKAGES.items() if not linkage.squared]
    methods = [(metric, rng.choice(plain)) for metric in METRICS if metric != "jaccard"]
    methods += [("euclidean", name) for name in LINKAGES if name not in plain]
    points = "name,u,v,w,x,y\n" + "\n".join(
        ",".join([f"P{i}", *(CELLS[kind](rng) for _ in range(5))]) for i in range(16)
    )
    pairs = "\n".join(f"P{i},P{j},{CELLS[kind](rng)}" for i, j in combinations(range(8), 2))
    read = {"data": points, "input": "points", "columns": "u,v,w,x,y"}
    cases = [read | {"metric": metric, "linkage": linkage} for metric, linkage in methods]
    cases += [read | {"standardize": "yes", "linkage": "ward"}, {"data": pairs, "linkage": "average"}]
    if kind == "small counts":
        flags = re.sub(r",(\d)", lambda cell: f",{int(cell[1] > '2'):d}", points)
        cases.append(read | {"data": flags, "metric": "jaccard", "linkage": "average"})
    for settings in cases:
        settings |= {"budget": "3600", "clusters": str(rng.randint(2, 6))}
        assert downloaded(follow(page, link_to(**settings)), "JSON") == in_cpython(settings), settings


def test_one_button_declares_these_numbers_exact_and_no_others(page):
    button = page.get_by_role("button", name="My numbers are exact")
    assert button.is_hidden()
    changes = [
        lambda: control(page, "Data").fill(ROUNDED.replace("2.55", "2.65")),
        lambda: control(page, "Data").press_sequentially("\n"),
        lambda: control(page, "B to C").fill("2.75"),
        lambda: choose(page, "next.csv", ROUNDED.encode()),
    ]
    control(page, "Data").fill(ROUNDED)
    for change in changes:
        eventually(status(page)).to_contain_text("Unique as written:")
        assert f'the button "{button.inner_text()}"' in settled(page).locator("[data-part=cut]").inner_text()
        button.click()
        assert status(settled(page)).inner_text() == "Unique: every history gives the same cut into 2 clusters."
        assert button.get_attribute("aria-pressed") == "true" and "&tolerance=0&" in copied(page, "#pg-share")
        change()
    eventually(status(page)).to_contain_text("Unique as written:")
    assert serious_violations(settled(page)) == []
    assert status(page).evaluate("node => getComputedStyle(node).borderTopStyle") == "dashed"
    settled(follow(page, link_to(data=ROUNDED.replace("2.55", "3"), linkage="single", tolerance=0, clusters=2)))
    assert status(page).inner_text().startswith("Unique:")
    assert status(settled(press(page, "My numbers are exact"))).inner_text().startswith("Unique as written:")


def test_roots_that_the_grid_has_rounded_are_not_exact(page):
    points = "name,x,y\nA,0,0\nB,100,1\nC,0,100\nD,500,500"
    settled(follow(page, link_to(data=points, linkage="single", tolerance=0, clusters=3)))
    assert "replaces the points with this matrix, rounded as shown" in page.locator("#pg-grid").inner_text()
    control(page, "A to D").fill("700")
    assert status(settled(page)).inner_text().startswith("Unique as written:")


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({"data": "A,B,0.9\nA,C,0.8\nB,C,0.2", "similarity": "yes"}, "A,1,0.9,0.9\nB,0.9,1,0.2\nC,0.9,0.2,1\n"),
        ({"data": "A,B,0.87\nA,C,2\nB,C,3.456", "round": "1"}, "A,0,0.87,0.9\nB,0.87,0,3.456\nC,0.9,3.456,0\n"),
    ],
)
def test_a_grid_edit_changes_one_value_and_keeps_its_options(page, settings, text):
    settled(follow(page, link_to(**settings, linkage="average", clusters=2)))
    control(page, "A to C").fill("0.9")
    assert status(settled(page)).inner_text() == OPENING
    assert control(page, "Data").input_value() == f"label,A,B,C\n{text}"


@pytest.mark.parametrize("change", ["grid", "file", "example"])
def test_undo_brings_back_the_earlier_data_whole(page, change):
    data, typed = control(page, "Data"), "P,Q,1\nP,R,1\nQ,R,2"
    data.press("Control+a")
    page.keyboard.insert_text(typed)
    settled(page)
    if change == "grid":
        control(page, "P to R").fill("7")
    elif change == "file":
        choose(page, "other.csv", b"X,Y,4\nX,Z,5\nY,Z,6")
    else:
        control(page, "Example").select_option("six-objects")
    eventually(data).not_to_have_value(typed)
    changed = data.input_value()
    for keys, text in [("z", typed), ("z", load_example("average-divergence").data), ("Shift+z", typed)]:
        data.press(f"Control+{keys}")
        assert data.input_value() == text and status(settled(page)).inner_text() == OPENING
    data.blur()
    page.keyboard.press("Control+y")
    assert data.input_value() == changed


def test_undo_takes_back_a_run_of_keys_and_never_mixes_work_from_two_problems(page):
    data, before = control(page, "Data"), load_example("average-divergence").data
    data.press("Control+End")
    data.press_sequentially("# note")
    data.press("Control+z")
    assert data.input_value() == before and data.evaluate("box => box.selectionStart") == len(before)
    page.locator("#pg-check").evaluate("details => details.open = true")
    work = control(page, "Your merges, in order")
    work.fill("AC at 1")
    work.fill("AB at 1")
    work.press("Control+z")
    assert work.input_value() == "AC at 1"
    settled(follow(page, "#v=1&example=six-objects"))
    work.press("Control+z")
    assert work.input_value() == "" and control(page, "Example").input_value() == "six-objects"


@pytest.mark.parametrize(("label", "text"), [("A to B", "x"), ("E to F", "-1"), ("Use only", "z"), ("Clusters", "99")])
def test_an_error_and_the_box_in_use_are_both_in_sight(laptop, label, text):
    page = settled(follow(laptop, "#v=1&example=six-objects"))
    page.locator("#pg-more").evaluate("details => details.open = true")
    control(page, label).evaluate("box => box.scrollIntoView({ block: 'end' })")
    control(page, label).fill(text)
    assert status(settled(page)).inner_text().startswith("No verdict")
    assert in_sight(control(page, label)) and in_sight(page.locator("#pg-error"))


def test_examples_show_before_python_has_loaded(browser, site_url):
    with browser.new_context() as context:
        held = []
        context.route("**/*.wasm", lambda route: held.append(route))
        page = context.new_page()
        page.goto(f"{site_url}playground/")
        assert status(page).inner_text() == OPENING and trees(page).count() >= 2
        assert press(page, "Merge A and C").get_by_text("After step 1 of 3", exact=True).is_visible()
        follow(page, "#v=1&example=iris")
        eventually(status(page)).to_have_text("Not unique: the cut into 5 clusters can give 4 partitions.")
        assert trees(page).count() >= 2 and "150 objects" in page.locator("[data-part=reading]").inner_text()
        control(page, "Linkage").select_option("single")
        eventually(status(page)).to_have_text("Working out the verdict.")
        for route in held:
            route.abort()


def test_python_loads_from_a_stock_nginx(open_page, built_site, tmp_path):
    with nginx(built_site, tmp_path) as url:
        page = open_page(f"{url}playground/")
        control(page, "Data").fill(ROUNDED)
        assert status(settled(page)).inner_text().startswith("Unique as written:")


def test_large_data_get_a_summary_and_a_verdict_for_each_k(page):
    settled(follow(page, "#v=1&example=eurodist"))
    assert page.locator("[data-part=audit] tbody tr").count() == load_example("eurodist").clusters
    assert "This history has 20 merges" in page.locator("[data-part=solution]").inner_text()
    assert page.locator("#pg-grid").is_hidden() and page.locator(".te-stepper").count() == 0
    assert serious_violations(page) == []


def test_a_failure_to_load_names_its_cause_and_a_reload_keeps_data_too_large_for_a_link(browser, site_url):
    with browser.new_context() as context:
        context.route("**/engine-*.zip", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(f"{site_url}playground/")
        notice = page.locator("#pg-notice")
        eventually(notice).to_contain_text("The site has been updated")
        assert status(page).inner_text() == OPENING and "History 2" in downloaded(page, "Markdown")
        context.unroute("**/engine-*.zip")
        context.route("**/*.zip", lambda route: route.abort())
        control(page, "Data").fill(data := "A,B,1\nA,C,1\nB,C,2" + " " * 100_000)
        eventually(notice).to_contain_text("check your connection")
        assert page.locator("#pg-share").inner_text() == "Too large for a link"
        context.unroute("**/*.zip")
        context.route("**/*.wasm", lambda route: route.fulfill(body="not WebAssembly"))
        page.reload()
        eventually(notice).to_contain_text("Python failed to load. (")
        assert control(page, "Data").input_value() == data
        context.unroute("**/*.wasm")
        assert status(settled(press(page, "Try again"))).inner_text() == OPENING and notice.inner_text() == ""


def test_a_server_does_not_make_the_offline_copy_look_for_python(browser, site_url, built_site):
    html = (built_site / "playground/index.html").read_text(encoding="utf-8")
    offline = re.sub(r'"offline": ?false', '"offline": true', html)
    with browser.new_context() as context:
        context.route("**/playground/", lambda route: route.fulfill(body=offline, content_type="text/html"))
        page = context.new_page()
        page.goto(f"{site_url}playground/#v=1&example=iris")
        notice = page.locator("#pg-notice").inner_text()
        assert "offline copy leaves out Python" in notice and "not the linked problem" in notice


def test_from_disk_the_example_works_and_the_page_asks_for_a_server(open_page, built_site):
    page = open_page((built_site / "playground/index.html").as_uri())
    page.get_by_role("button", name="Merge A and C").click()
    assert "needs a web server" in page.locator("#pg-notice").inner_text()
    assert page.get_by_text("After step 1 of 3", exact=True).is_visible() and control(page, "Data").is_disabled()


def test_without_javascript_the_example_still_reads(open_page, site_url):
    page = open_page(f"{site_url}playground/", java_script_enabled=False)
    assert status(page).inner_text() == OPENING and trees(page).count() == 2
    assert page.get_by_text("History 2: AC first").is_visible()


@pytest.mark.parametrize(
    ("cut", "position", "partition"),
    [("clusters=3", "k = 3", "AB | C | D"), ("height=1.05", "h = 1.05", "AB | C | D"), ("height=90", "h = 90", "ABCD")],
)
def test_the_stepper_opens_on_the_chosen_cut(page, cut, position, partition):
    settled(follow(page, f"#v=1&example=average-divergence&{cut}"))
    eventually(page.locator(".te-position")).to_have_text(position)
    for merge in ("A and B", "C and D", "AB and CD"):
        page.get_by_role("button", name=f"Merge {merge}").click()
    eventually(page.locator(".te-work")).to_contain_text("Finished")
    eventually(page.locator(".te-own-cut")).to_have_text(f"Your merges give {partition}.")
    line, tree = (page.locator(f".te-figures {part}").bounding_box() for part in (".te-cut-line", ".te-dendrogram"))
    assert tree["y"] < line["y"] < tree["y"] + tree["height"]


def test_the_stepper_names_the_cut_that_rounding_may_hide(page):
    points = "name,x,y%0AA,2,8%0AB,4,2%0AC,6,7%0AD,9,5%0AE,10.01,4"
    settled(follow(page, f"#v=1&data={points}&linkage=complete&clusters=2"))
    page.get_by_role("button", name="Show the verdict").click()
    eventually(page.locator(".te-verdict")).to_have_text(re.compile(r"^Unique as written: .* then be AC \| BDE\.$"))
