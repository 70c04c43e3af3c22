"""Written work, cut into labels, heights and the signs between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from ...core.errors import InputError
from ...core.labels import some
from ...reading.labels import clean

MAX_LENGTH = 200_000
EXAMPLE = 'Write merges such as "A + C at 2", one to a line.'

_MEASURE, _STAGE = "height|distance|dissimilarity|similarity|level", "step|stage|iteration"
_HEADING = rf"{_MEASURE}|{_STAGE}|new|formed|joined|(?:cluster|merge|pair|object)[sd]?(?: [12](?=[ ,;|]))?|a choice\?"
_PLAIN = {"[-=]{1,9}>": "→", r"\\approx": "≈", r"\\sqrt\{([^{}]*)\}": r"√(\1)", r"\$([^$\n]*)\$(?!\w)": r"\1"}
_STEP = rf"(?i)\b(?:{_STAGE}|merge) ?\d+ ?[:.)](?!\d)|\b(?:{_STAGE}) ?\d+|(?<![^\n;]) ?(?:\d+[.)]|[-*•]) "
_FILLER = "merge[ds]?|join(?:ed|s)?|(?:cluster|group|form|give)(?:ed|s)?|combined?|into|we|the|is|are|yes|no|tree"
_AT = rf"(?:(?:at|with)(?: an?| the)? +)?(?:{_MEASURE})(?: of| is)?|(?-i:[Aa]t|h *=)|@|[≈=:~]"
_SIGNS = {
    "end": r"[;\n.]|(?:and +)?then\b|(?:first|next|finally)\b",
    "join": r"[-–+&∪/]|(?:and|with|to)\b",
    "open": r"[{(\[]",
    "close": r"[})\]]",
    "comma": ",",
    "gap": rf"[\s:=→\"'“”]|(?:{_FILLER})\b",
}


@dataclass
class Token:
    kind: str
    """ "names", "sides", "height", or one of the signs. A number that is also a label has the kind "names"."""
    text: str
    labels: tuple[str, ...] = ()
    parts: Sequence["Token"] = ()
    """The names within, once brackets or joining signs have made one token of several."""
    height: str | None = None


def tokens(text: str, labels: Sequence[str]) -> Iterator[Token]:
    """Labels may hold any sign or word, so a label is looked for before those.

    >>> [(token.kind, token.text) for token in tokens("ac+B at 4", "ABC")]
    [('names', 'ac'), ('join', '+'), ('names', 'B'), ('height', '4')]
    """
    cases = (str, str.lower, str.upper) if len({label.lower() for label in labels}) == len(labels) else (str,)
    spellings = {case(clean(label)): label for label in labels for case in cases}
    numeric = any(label[:1].isdigit() for label in labels)
    text = _without_step_numbers(_plain(text), numeric)
    # "AB d=2" gives a distance, but "c + d = 2" names D.
    d_is_label = "d" in labels or ("D" in labels and not re.search(r"\b[A-Z]+\b", text))
    for match in _pattern(labels, numeric, d_is_label).finditer(text):
        kind, found = match.lastgroup or "", match[match.lastgroup or 0]
        named = _labels_in(found, spellings)
        if kind in ("label", "word") and not named:
            raise InputError(f"{_why_unread(found[:40], labels)} {EXAMPLE}")
        # "AND" may be three labels, and "12" two, but "and" is a word.
        if kind in ("label", "word") or (named and (kind == "number" or found.isupper())):
            yield Token("names", found, named)
        elif kind not in ("gap", "of"):
            yield Token("height" if kind == "number" else kind, found)


def _plain(text: str) -> str:
    """The text without the frame of a table: its bars, its header, and a column that the header says counts steps."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"The work is too long. The limit is {MAX_LENGTH:,} characters.")
    text = "\n".join(map(clean, text.splitlines()))
    for spelling, plain in _PLAIN.items():
        text = re.sub(spelling, plain, text)
    body = re.sub(rf"(?i)\A(?:(?:{_HEADING}|[-:,;|# ])*+\n)+", "", text)
    if "|" in (header := text.removesuffix(body)) or body.startswith("|"):
        body = "\n".join(map(clean, body.replace("|", " ").splitlines()))
    return re.sub(r"(?m)^\d+[ ,;]", "", body) if re.search(rf"(?im)^[| ]*(?:{_STAGE}|#)", header) else body


def _without_step_numbers(text: str, numeric: bool) -> str:
    """Numbers that count from 1, each written like the first, are no heights. The 1 in "1 AB" alone is one."""
    if first := re.match(r"(\(?)1([.):](?![\d.])" + ("" if numeric else r"| |,(?!\d)") + ")", text):
        number = r"(\d[\d./]*) " if first[2] == " " else r"(\d+)".join(map(re.escape, first.groups()))
        for before in (r"\s;,", r"\n;,", r"\n;"):
            step = rf"(?<![^{before}]) ?{number}(?<!\d\.(?=\d)) ?(?=[^\s≈=])(?!\(?\d+[.)] )"
            found, one_step = re.findall(step, text), re.search(r"[ =,][\d.,/√]{1,40}$|^1:[^:]*$", text)
            counts = found == [str(place + 1) for place in range(len(found))] and (found[1:] or one_step)
            if counts or (first[2] == "." and before == r"\n;," and not numeric):
                return re.sub(_STEP, ";", re.sub(step, ";", text))
    return re.sub(_STEP, ";", text)


def _why_unread(word: str, labels: Sequence[str]) -> str:
    if word == "|":
        return "The work lists partitions, with | between clusters. Give only the cluster that each step forms."
    close = get_close_matches(word, labels, n=1, cutoff=0.7)
    hint = f"Did you mean {close[0]!r}?" if close else f"The labels are {some(labels, 8)}."
    return f"Cannot read {word!r}, which is not a label of these data. {hint}"


def _pattern(labels: Sequence[str], numeric: bool, d_is_label: bool) -> re.Pattern[str]:
    height = number = _height_pattern(r" |(?<=\d),(?=\d)")
    if numeric:  # "2 3" and "2,3" are then two things, and "2+3" is a sum only after "at".
        height = _height_pattern(r" (?=[-+*×/=≈]|\d+/\d|\(\d+\.)|(?<=[-+*×/=≈]) ")
        number = rf"(?=[\d(]{{0,20}}(?:√|sqrt|[./]\d)){height}|\d+"
    at = rf"(?:{_AT}{'' if d_is_label else '|(?-i:d) ?='})[ :=≈~]{{0,5}}"
    label = f"(?:{'|'.join(map(re.escape, sorted(map(clean, labels), key=len, reverse=True)))})"
    parts = [
        rf"(?P<bracket>\()?{at}(?P<height>{height})(?(bracket)\))(?!\w)",
        r"(?P<of>(?-i:d)(?=\())",
        rf"(?P<label>{label}(?:(?:/{label})+{'(?= at | [+a])' * numeric})?)(?!\w|(?<=\d)(?:[./]\d|[*×]?√))",
        rf"(?P<number>{number})(?!\w)",
        *(f"(?P<{kind}>{pattern})" for kind, pattern in _SIGNS.items()),
        r"(?P<word>\w+|.)",
    ]
    return re.compile("|".join(parts), re.IGNORECASE)


def _height_pattern(spacing: str) -> str:
    """A height goes on for as long as the signs of arithmetic do. Whether they make a number is for `read_number`."""
    word = r"sqrt|root|(?:min|max) ?[({][^)}\n]{1,200}[)}]"
    sign = rf"[-−–+*×·÷/⁄^=≈~√⁰¹²³⁴-⁹⁻¼-¾⅐-⅞…\d]|\.\d|\.\.\.|(?<=\d)e(?=[-+]?\d)|{word}|{spacing}"
    run = "(?!)"
    for _ in range(5):
        run = rf"(?:{sign}|\({run}\)){{1,1000}}"
    return (
        rf"(?=\({{0,4}}(?:[≈√¼-¾⅐-⅞]|(?:(?<![\w)}}])[-−])?\.?\d|{word})){run}(?:(?<=[\d)⁰¹²³⁴-⁹¼-¾⅐-⅞…])|(?<=\.\.\.))"
    )


def _labels_in(word: str, spellings: dict[str, str]) -> tuple[str, ...]:
    """One label, or several run together as in "AC" and "P1P2". It is empty if the word is neither."""
    if label := spellings.get(word) or spellings.get(word.lower()):
        return (label,)
    by_digit = word.isdigit() and all(len(spelling) == 1 for spelling in spellings)
    parts = word.split("/") if "/" in word else list(word) if by_digit else re.findall(r"\D\d*|\d+", word)
    known = len(set(parts)) == len(parts) and all(part in spellings for part in parts)
    return tuple(spellings[part] for part in parts) if known else ()
