"""The cells of a LaTeX table, without their markup."""

import re
import unicodedata
from contextlib import suppress

from ..core.errors import Choice, InputError
from .table import Cells, Row, gather

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_OPTION = r"(?:\[[^\]]*\])?"
_BEGIN = re.compile(
    rf"\\begin\{{(?:(?:tabular[x*]\}}{_GROUP}|(?:tabular|longtable|array)\}})\s*{_OPTION}\s*{_GROUP}|[pbBvV]?matrix\}})"
)
_END = re.compile(r"\\end\{(?:tabular[x*]?|longtable|array|[pbBvV]?matrix)\}")
_RULE = re.compile(rf"\\(?:hline|(?:top|mid|bottom)rule|addlinespace|endhead|endfirsthead)(?![a-zA-Z]){_OPTION}")
# Commands whose first argument is no part of the cell.
_SETTING = re.compile(
    rf"\\(?:\w*color|cline|cmidrule(?:\(\w*\))?|[hv]space\*?|phantom|label|caption|rotatebox){_OPTION}{_GROUP}"
)
_SPAN = re.compile(rf"\\multicolumn\{{(\d{{1,3}})\}}{_GROUP}({_GROUP})")
_TOKEN = re.compile(
    r"\\(?P<accent>[`'^~=.\"]|[uvcHr](?=\{))\{?(?P<letter>[a-zA-Z])|\\(?P<command>[a-zA-Z]+ *|.)|[${}~]|(?<![0-9])_"
)
ACCENTS = dict(
    zip("`'^~=u.\"rHvc", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", strict=True)
)
LETTERS = dict(zip(("ae", "AE", "o", "O", "l", "L", "oe", "OE", "i", "ss"), "æÆøØłŁœŒıß", strict=True))
LETTERS |= {"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textasciigrave": "`"}
LETTERS |= {"textless": "<", "textgreater": ">", "textbar": "|"}
"""The commands that print one character in any engine. The LaTeX writer spells with these too."""
_SYMBOLS = LETTERS | {"approx": "≈", "sqrt": "√", "surd": "√", "times": "×", "infty": "∞", "cdot": "·"}
_SYMBOLS |= {"aa": "å", "AA": "Å", "lambda": "λ", "Lambda": "Λ"}
_SYMBOLS |= {char: char for char in "&%$#_{} "} | dict.fromkeys("(),;!", "")
_STYLE = re.compile(
    r"(?:text|math)(?:bf|it|rm|sf|tt|sc)?|bf|it|em|emph|bm|\w+series|boldsymbol|underline|[fm]box|boxed|ensuremath"
    r"|allowbreak|displaystyle|small|num"
)


def latex_table(text: str, wanted: str | int | None) -> Cells | None:
    """The table in a LaTeX source, or the one with this number. Bare rows count as a table too."""
    if "\\" not in text or not (_BEGIN.search(text) or re.search(r"(?m)^[^&\n]*&.*\\\\\s*(?:\\hline\s*)?$", text)):
        return None
    text = re.sub(r"(?<!\\)%.*", "", text)
    tables: list[list[list[str]]] = []
    for source in _BEGIN.split(text)[1:] or [text]:
        rows = _rows(_END.split(source)[0])
        if tables and rows and _continues(tables[-1], rows):
            tables[-1] += rows[1:]
        elif rows:
            tables.append(rows)
    by_number = {str(number): rows for number, rows in enumerate(tables or [[]], 1)}
    if (chosen := by_number.get("1" if wanted is None and len(tables) < 2 else str(wanted))) is None:
        choices = [Choice("sheet", int(number), f"table {number}") for number in list(by_number)[:6]]
        raise InputError(f"Choose a table: the LaTeX source holds {len(tables)}.", *choices)
    return Cells(gather((Row(number, cells) for number, cells in enumerate(chosen, 1))), noun="Row")


def _continues(table: list[list[str]], rows: list[list[str]]) -> bool:
    """Whether a table goes on from the page before: the same header, over other objects."""
    return rows[0] == table[0] and not {cells[0] for cells in rows[1:]} & {cells[0] for cells in table[1:]}


def _rows(source: str) -> list[list[str]]:
    source = _SETTING.sub("", _RULE.sub("", source))
    source = _SPAN.sub(lambda span: span[2] + "&" * (int(span[1]) - 1), source)
    lines = re.split(r"(?:\\\\\*?|\\tabularnewline)(?:\[[-.\d]+ ?[a-z]{2}\])?", source)
    rows = (list(map(unmarked, re.split(r"(?<!\\)&", line))) for line in lines)
    return [cells for cells in rows if any(cells)]


def unmarked(cell: str) -> str:
    r"""A cell as plain text. A command that may change a value stays, so that the cell is refused as a number.

    >>> unmarked(r"\fbox{$\frac{43}{30} \approx 1.43$}"), unmarked(r"\textbf{K\"{o}ln}")
    ('43/30 ≈1.43', 'Köln')
    """
    cell = re.sub(r"\\ifdefined(\\\w+)\1 (.*?)\\else.*?\\fi\b", r"\2", cell)  # Letters in a font of their own.
    cell = re.sub(r"\\[dt]?frac(?:\s*\{([^{}]*)\}|(\d))(?:\s*\{([^{}]*)\}|(\d))", _fraction, cell)
    cell = re.sub(r"\s*\\(?:times|cdot)\s*10\^\{?([+-]?\d+)\}?", r"e\1", cell)
    cell = cell.replace("---", "—").replace("--", "–")
    return unicodedata.normalize("NFC", " ".join(_TOKEN.sub(_printed, cell).split()))


def _fraction(match: re.Match[str]) -> str:
    # The plus keeps a mixed number, one and a half, from running together as 11/2.
    after_digit = match.string[: match.start()].rstrip(" \\,")[-1:].isdigit()
    return f"{'+' if after_digit else ''}{match[1] or match[2]}/{match[3] or match[4]}"


def _printed(token: re.Match[str]) -> str:
    if token["accent"]:
        return token["letter"] + ACCENTS[token["accent"]]
    if not token["command"]:
        return " " if token[0] == "~" else ""
    name = token["command"].strip() or " "
    if name in _SYMBOLS or _STYLE.fullmatch(name):
        return _SYMBOLS.get(name, "")
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    return token[0]
