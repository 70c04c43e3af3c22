"""Labels: their defaults, their cleaning, and how messages show them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..core.dissimilarities import Dissimilarities, check_size
from ..core.errors import Choice, InputError
from ..core.labels import UNPRINTABLE, some

MAX_LABEL_LENGTH = 200
_LABEL_HEADING = re.compile(
    r"(?i:(?:.*[ ._-])?(?:names?|labels?|id|identifier)|id[ ._-].*|rownames?|unnamed: 0|#|n[or]\."
    r"|(?:object|item|point|row|case|sample|subject|patient|participant)(?:[ ._-]?(?:id|no\.?|number))?)|.*[a-z]I[dD]"
)


def clean(label: str) -> str:
    """A label on one line, in one Unicode spelling, with nothing that could steer a terminal."""
    return UNPRINTABLE.sub("\ufffd", unicodedata.normalize("NFC", " ".join(label.split())))


def label_in(cell: str) -> str:
    """A clean label, without the apostrophe that keeps a spreadsheet from taking the cell for a formula."""
    return clean(cell[1:] if re.match(r"'+[=+@-]", cell) else cell)


def labels_for(count: int, labels: Sequence[str] | None, *if_repeated: Choice) -> list[str]:
    """Clean labels for so many objects. By default, A to Z while the alphabet lasts, and otherwise row numbers."""
    check_size(count)
    if labels is None:
        return [chr(ord("A") + row) if count <= 26 else str(row + 1) for row in range(count)]
    if len(labels) != count:
        raise InputError(f"The data hold {count} objects, but there are {len(labels)} labels.")
    cleaned = list(map(clean, labels))
    for row, label in enumerate(cleaned, 1):
        if not label:
            after = f", after {quoted(cleaned[row - 2])}," if row > 1 else ""
            raise InputError(f"Object {row}{after} has no label.")
        if len(label) > MAX_LABEL_LENGTH:
            raise InputError(f"The label {quoted(label)} is too long. The limit is {MAX_LABEL_LENGTH} characters.")
    label, times = Counter(cleaned).most_common(1)[0]
    if times > 1:
        raise InputError(f"The label {quoted(label)} appears {times} times. Each object needs its own.", *if_repeated)
    return cleaned


def heads_labels(heading: str) -> bool:
    """Whether a column's name says that it identifies the objects: "name", "sample_id", "PatientID"."""
    return len(heading) <= MAX_LABEL_LENGTH and bool(_LABEL_HEADING.fullmatch(heading))


def is_automatic(labels: Sequence[str]) -> bool:
    """Whether these are what R prints for rows or columns without names: [1,] or [,1]."""
    return all(re.fullmatch(r"\[\d*,\d*\]", label) for label in labels)


def counts(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1))


def distinct(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells)


def loosely(label: str) -> str:
    """A label without what R's read.csv and hurried typing change: letter case, punctuation, an X before digits."""
    return re.sub(r"^x(?=\d)|[\W_]", "", label.casefold()) or label


def quoted(text: str) -> str:
    """Someone's text for a message: short, and with control characters escaped."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listed(texts: Sequence[str]) -> str:
    """The first few of some texts, quoted."""
    return some(list(map(quoted, texts)), 6)


def stated(data: Dissimilarities, **parts: str) -> Dissimilarities:
    """The data with their statement. No sign can guarantee a right reading, so the user always gets to check it."""
    parts["objects"] = f"{quoted(data.row_labels[0])} first, {quoted(data.row_labels[-1])} last"
    return replace(data, statement=" ".join(f"{name.capitalize()}: {text}." for name, text in parts.items() if text))
