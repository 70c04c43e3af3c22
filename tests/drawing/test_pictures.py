"""Every kind of figure is turned into pixels, and the tree is read from those alone."""

from io import BytesIO

import numpy as np
import pytest
from matplotlib import rc_context
from PIL import Image
from scipy import ndimage

from tests.typesetting import compiled_text, picture_of
from tutorial_engine import load_example
from tutorial_engine.commands.main import main
from tutorial_engine.present.drawing.panels import panels, to_file
from tutorial_engine.present.drawing.scatter import scatter
from tutorial_engine.present.explain.branches import diagram
from tutorial_engine.present.explain.document import Figure
from tutorial_engine.present.explain.trees import lay_out
from tutorial_engine.present.formats.latex import figure_latex, to_latex

# A and C join at 1, D joins them at 1.1, and B comes last, at 43/30. The leaves stand in the order A, C, D, B.
BARS = [(0, 1, 1), (0.5, 2, 1.1), (1.25, 3, 43 / 30)]


def assert_shows_the_tree(picture):
    """At about 200 dots to the inch, only the tree has lines that are both long and thick."""
    ink = np.asarray(picture.convert("L")) < 110
    across, upright = (ndimage.binary_opening(ink, np.ones(shape)) for shape in [(3, 50), (50, 3)])
    bars = ndimage.find_objects(ndimage.label(across)[0])
    assert len(bars) == len(BARS)
    rows, columns = np.nonzero(upright)
    left, right, base, root = columns.min(), columns.max(), rows.max(), bars[0][0].start
    assert root == pytest.approx(rows.min(), abs=3), "The last merge is not at the top."
    for (ys, xs), (first, last, height) in zip(reversed(bars), BARS, strict=True):
        ends = [3 * (x - left) / (right - left) for x in (xs.start, xs.stop)]
        assert ends == pytest.approx([first, last], abs=0.1)
        assert 43 / 30 * (base - ys.start) / (base - root) == pytest.approx(height, abs=0.02)


def plotted(path):
    assert main(["plot", "average-divergence", "--merge", "A", "C", "--output", str(path)]) == 0
    return path


def test_a_png_file(tmp_path):
    assert_shows_the_tree(Image.open(plotted(tmp_path / "tree.png")))


def test_a_pdf_file(tmp_path):
    assert_shows_the_tree(picture_of(plotted(tmp_path / "tree.pdf")))


def test_an_svg_file(tmp_path, open_page):
    page = open_page(plotted(tmp_path / "tree.svg").as_uri(), device_scale_factor=2)
    assert_shows_the_tree(Image.open(BytesIO(page.screenshot())))


def test_tikz(tmp_path):
    history = load_example("average-divergence").problem.history(("A", "C"))
    compiled_text(to_latex([Figure("", lay_out(history))]), tmp_path)
    assert_shows_the_tree(picture_of(tmp_path / "sheet.pdf"))


def test_points_and_the_diagram_compile_as_tikz(tmp_path):
    six, tied = load_example("six-objects").problem, load_example("average-divergence").problem
    pictures = [scatter(six.data, [six.history().merges[0].cluster]), diagram(list(tied.histories()))]
    source = to_latex([]).replace("\\end{document}", "".join(map(figure_latex, pictures)) + "\\end{document}")
    text = compiled_text(source, tmp_path)
    assert set("ABCDEFxy") <= set(text.split())
    assert "ABCD at 1.35" in text


@pytest.mark.parametrize("format", ["svg", "pdf", "png"])
def test_the_same_tree_gives_the_same_bytes(format, monkeypatch):
    layout = lay_out(load_example("six-objects").problem.history(), clusters=2)
    first = to_file(panels([layout]), format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    with rc_context({"font.family": "serif", "figure.facecolor": "red"}):
        assert to_file(panels([layout]), format) == first
