"""Documents as LaTeX. The body needs only TikZ, so it can be pasted into another document."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from ...core.labels import printable
from ...reading.latex import ACCENTS, LETTERS
from ..drawing.panels import titled
from ..drawing.shapes import Picture
from ..drawing.tikz import to_tikz
from ..explain import document
from ..explain.document import Block, Cell, Math, Paper, Span, Table, legend, written

FONTS = r"""% pdflatex shows Cyrillic, Chinese, Japanese and Korean letters by number, as [U+041C].
% lualatex and xelatex print them, in the first installed font of each list below. You can put your own in front.
\ifdefined\Umathcode
  \usepackage{fontspec, etoolbox}
  \newcommand{\TryFont}[2]{\ifdefined#1\else\IfFontExistsTF{#2}{\newfontfamily#1{#2}[Scale=0.9]}{}\fi}
  \forcsvlist{\TryFont\AlphabetFont}{DejaVu Sans, Noto Sans, Arial}
  \forcsvlist{\TryFont\CJKFont}{Noto Sans CJK SC, WenQuanYi Micro Hei, Microsoft YaHei, PingFang SC}
\else
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\fi"""

_PREAMBLE = (
    "\\documentclass[11pt]{article}\n"
    + FONTS
    + r"""
\usepackage[margin=2.2cm]{geometry}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\raggedright
\begin{document}
% To reuse this, copy from here to the last line but one. The other document needs \usepackage{tikz}.
"""
)
HANDOUT = r"""\newgeometry{margin=1.6cm, top=2.2cm, columnsep=0.8cm}\pagestyle{myheadings}
\leftmargini=1em\parskip=0.3em\partopsep=0pt
"""
"""A style that saves paper, and heads each page with its paper's title."""

_ESCAPES = {char: "\\" + char for char in "&%$#_{}"} | {
    '"': r"\texttt{\char34}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "-": "-{}",
    "≈": r"\ensuremath{{\approx}}",
    "×": r"\ensuremath{\times}",
    "√": r"\ensuremath{\surd}",
    "–": "--",
    "—": "---",
    "’": "'",
    "‘": r"\textquoteleft{}",
    "“": r"\textquotedblleft{}",
    "”": r"\textquotedblright{}",
}
_ESCAPES |= {char: f"\\{name}{{}}" for name, char in LETTERS.items()}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
_ESCAPES |= {
    char: rf"\ensuremath{{\{name}}}" for char, name in zip("αβγδεζηθικλμνξπρστφχψω", _GREEK.split(), strict=True)
}
_ACCENTS = {accent: command for command, accent in ACCENTS.items()}
_FONT_ADVICE = r"% To print these letters, use lualatex or xelatex with fontspec, and name a font: \newfontfamily"
_QUOTATION = re.compile(r'(?<![^\s(])"([^"]+)"(?!\w)')
"""Straight marks around words. Any other, as in 5", stays straight."""
_LONG_FORMULA = 50
_ROWS_ON_A_PAGE = 35
_MAX_LEAVES_DRAWN = 1000


def to_latex(blocks: Iterable[Block], style: str = "") -> str:
    """A whole document. The style is LaTeX that sets its margins or its type."""
    return f"{_PREAMBLE}{style}{latex_body(blocks)}\\end{{document}}\n"


def latex_body(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def figure_latex(picture: Picture) -> str:
    return f"\\begin{{center}}\n{_fitted(to_tikz(picture, escape))}\n\\end{{center}}"


def table_latex(table: Table) -> str:
    """A table to paste into any document, since it needs no package."""
    latex = _captioned(table, tabular(table))
    advice = [f"{_FONT_ADVICE}{font}{{...}}" for font in (r"\AlphabetFont", r"\CJKFont") if font in latex]
    return "\n".join([*advice, latex]) + "\n"


def tabular(table: Table) -> str:
    columns = "l" + ("r" if table.kind == "numbers" else "l") * (len(table.header) - 1)
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", " & ".join(map(escape, table.header)) + r" \\ \hline"]
    lines += [" & ".join(map(_cell, cells)) + r" \\" for cells in table.rows]
    return "\\renewcommand{\\arraystretch}{1.25}%\n" + "\n".join([*lines, r"\hline", r"\end{tabular}"])


def line_latex(line: Span) -> str:
    return written(line, escape, _math, r"\textbf{%s}", lambda text: "~".join(map(escape, text.split(" "))))


def escape(text: str) -> str:
    """Text that prints as it stands. A character for which there is no font is shown by its code point."""
    text = _QUOTATION.sub(r"“\1”", text)
    runs = groupby(unicodedata.normalize("NFC", printable(text)), _font_for)
    return "".join(_run("".join(chars), font) for font, chars in runs)


def _run(text: str, font: str | None) -> str:
    anywhere = "".join(_spelling(char) or rf"{{[U+{ord(char):04X}]}}\allowbreak{{}}" for char in text)
    return rf"{{\ifdefined{font}{font} {text}\else{anywhere}\fi}}" if font else anywhere


def _font_for(char: str) -> str | None:
    """The font in FONTS that a character needs, if one has it."""
    script = unicodedata.name(char, "").partition(" ")[0]
    if script in ("CYRILLIC", "GREEK") or (script == "LATIN" and not _spelling(char)):
        return r"\AlphabetFont"
    if script in ("CJK", "IDEOGRAPHIC", "FULLWIDTH", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL"):
        return r"\CJKFont"
    return None


def _spelling(char: str) -> str | None:
    """A character in commands that every engine knows, if there are any."""
    if char in _ESCAPES or char.isascii():
        return _ESCAPES.get(char, char)
    base, *accents = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    return None


def _math(math: Math) -> str:
    """A root cannot break across lines, so a long one may have to shrink."""
    if math.tex.startswith(r"\sqrt") and len(math.text) > _LONG_FORMULA:
        return _fitted(f"${math.tex}$")
    return f"${math.tex}$"


def _block(block: Block) -> str:
    match block:
        case document.Heading(text, level):
            return rf"\{'section' if level == 1 else 'subsection'}*{{{escape(text)}}}"
        case document.Paragraph(line):
            return line_latex(line)
        case document.Bullets(items):
            lines = "".join(f"\\item {line_latex(item)}\n" for item in items)
            tight = r"\setlength{\itemsep}{0pt}\setlength{\parskip}{2pt}"
            return f"\\begin{{itemize}}{tight}\n{lines}\\end{{itemize}}"
        case document.Code(text):
            # Straight quotes stay straight, and the command shrinks to stay on one line.
            typed = "".join(r"\textquotesingle{}" if char == "'" else escape(char) for char in text)
            return _fitted(rf"\texttt{{{typed}}}") + r"\par"
        case Table():
            starts = range(0, len(block.rows), _ROWS_ON_A_PAGE)
            return "\n\n".join(_table(block, start) for start in starts)
        case document.Figure(_, layout) if len(layout.leaves) > _MAX_LEAVES_DRAWN:
            return f"(A dendrogram of {len(layout.leaves):,} objects is too large to draw here.)"
        case document.Figure(_, layout):
            return figure_latex(titled(layout))
        case document.Columns(columns) if any(len(column) > 1 for column in columns):
            # A box cannot break across pages, so only single figures stand side by side.
            return "\n".join(map(latex_body, columns))
        case document.Columns(columns):
            boxes = [f"\\begin{{minipage}}[t]{{0.48\\linewidth}}\n{latex_body(c)}\\end{{minipage}}" for c in columns]
            return "\n\n".join("\\noindent" + "\\hfill\n".join(boxes[i : i + 2]) for i in range(0, len(boxes), 2))
        case document.OnOnePage(blocks):
            box = r"\bigskip\begin{minipage}{\linewidth}\raggedright\parskip=0.3em"
            return f"{box}\n{latex_body(blocks)}\\end{{minipage}}"
        case Paper():
            return _paper(block)


def _paper(paper: Paper) -> str:
    title = escape(paper.title)
    new_page = rf"\clearpage\setcounter{{page}}{{1}}\markright{{{title}}}\thispagestyle{{empty}}"
    top = f"{{\\section*{{{title}}}\n\\raggedright\\parskip=0.8em\n{latex_body(paper.opening)}\\bigskip}}"
    return "\n\n".join([new_page, rf"\twocolumn[{top}]" if paper.two_columns else top, latex_body(paper.body)])


def _fitted(box: str) -> str:
    return f"\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n{box}}}"


def _table(table: Table, start: int) -> str:
    caption = f"{table.caption}, continued" if start else table.caption
    part = replace(table, caption=caption, rows=table.rows[start : start + _ROWS_ON_A_PAGE])
    return _captioned(part, _fitted(tabular(part)))


def _captioned(table: Table, box: str) -> str:
    caption = escape(legend(table, "boxed", "underlined"))
    return f"\\begin{{center}}\n{{\\small {caption}}}\\\\*[0.4em]\n{box}\n\\end{{center}}"


def _cell(cell: Cell) -> str:
    return cell.marked(line_latex(cell.line), r"\fbox{%s}", r"\underline{%s}")
