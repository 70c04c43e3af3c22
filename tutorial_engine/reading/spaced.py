"""Tables whose columns are parted by spaces: typed by hand, or printed by R or pandas."""

import re
from itertools import pairwise, starmap

from .labels import counts
from .numbers import is_number, is_word
from .options import Options
from .table import Cells, NumberedLine, Row, gather

SplitLine = tuple[int, list[str]]

_MAX_PRINTED = 5_000_000  # Characters. Larger tables were written by a program, with no spaces in their labels.


def spaced_table(lines: list[NumberedLine], options: Options) -> Cells:
    lines = [line for line in lines if line[1].strip()]
    if not lines or sum(len(content) for _, content in lines) > _MAX_PRINTED:
        return Cells(gather((Row(number, _words(content)) for number, content in lines), options.transpose), " ")
    lines = [(number, content.expandtabs().rstrip()) for number, content in lines]
    places, step = [content.split()[0] for _, content in lines], len(lines[0][1].split()) - 1
    if step > 1 and places == [f"[{1 + i * step}]" for i in range(len(lines))]:  # R's print of a vector.
        return Cells([Row(lines[0][0], [cell for _, content in lines for cell in content.split()[1:]])], " ")
    margin = min(len(content) - len(content.lstrip()) for _, content in lines)
    lines = [(number, content[margin:]) for number, content in lines]
    printed = _printed(lines)
    tibble = len(lines) > 2 and all(map(str.isdigit, places[2:])) and bool(re.fullmatch(r"(?: +<\w+>)+", lines[1][1]))
    rows, notes = printed or _typed(lines, start=int(tibble)), []
    if tibble:  # Its second line holds types, and its rows begin with numbers that have no name.
        rows = [(rows[0][0], ["", *rows[0][1]]), *rows[2:]]
        notes.append("A tibble prints rounded values. If yours have more digits, save them as CSV.")
    table = Cells(gather(starmap(Row, rows), options.transpose), " ", notes=notes)
    if printed and _is_numbered(printed[0][1], printed[1][1]):
        table.implied["header"] = True
    return table


def _is_numbered(head: list[str], first: list[str]) -> bool:
    """Whether an indented first line holds the objects' numbers, and not the top row of a triangle."""
    names = head[1:]
    return bool(names and first[0]) and all(map(str.isdigit, names)) and (bool(first[1]) or counts(names))


def _words(content: str) -> list[str]:
    if '"' not in content:
        return content.split()
    return [inside or bare for inside, bare in re.findall(r'"([^"]*)"|(\S+)', content)]


def _typed(lines: list[NumberedLine], start: int) -> list[SplitLine]:
    """One cell for each word, except that uneven labels from `start` on, such as New York and Boston, stay whole."""
    rows = [(number, _words(content)) for number, content in lines]
    data = [cells for _, cells in rows if len(cells) > 1 and is_word(cells[start]) and is_number(cells[-1])]
    ends = [next(place for place, cell in enumerate(cells) if place > start and not is_word(cell)) for cells in data]
    if len(set(ends)) > 1 and any(len(cells) + start - end > 1 for cells, end in zip(data, ends, strict=True)):
        for cells, end in zip(data, ends, strict=True):
            cells[start:end] = [" ".join(cells[start:end])]
        labels = [cells[0] for cells in data]
        for _, cells in rows[:5]:
            if " ".join(cells) == " ".join(labels):
                cells[:] = labels
    return rows


def _printed(lines: list[NumberedLine]) -> list[SplitLine] | None:
    """R's layout: an indented header over right-aligned columns, repeated in blocks if the table is wide."""
    heads = [place for place, (_, content) in enumerate(lines) if re.match(r"\s+(?!\s|\[\d+,\])", content)]
    if not heads:
        return None
    height = (heads[1] if len(heads) > 1 else len(lines)) - heads[0]
    if heads[0] == height > 1:  # Pasting often loses the first line's indent.
        heads.insert(0, 0)
    if height < 2 or heads != list(range(heads[0], len(lines), height)) or heads[-1] + height != len(lines):
        return None
    blocks = [_aligned([content for _, content in lines[head : head + height]]) for head in heads]
    if len(heads) > 1 and not blocks[0]:
        words = [_words(content) for _, content in lines[heads[0] : heads[0] + height]]
        blocks[0] = [["", *words[0]], *(cells + [""] * (len(words[0]) + 1 - len(cells)) for cells in words[1:])]
    if not all(blocks) or len({tuple(cells[0] for cells in block) for block in blocks}) > 1:
        return None
    joined = [[parts[0][0], *(cell for part in parts for cell in part[1:])] for parts in zip(*blocks, strict=True)]
    titles = [(number, [content]) for number, content in lines[: heads[0]]]
    if any(is_number(content.split()[-1]) and len(content.split()) > 2 for _, content in lines[: heads[0]]):
        return None
    return titles + [(lines[heads[0] + place][0], cells) for place, cells in enumerate(joined)]


def _aligned(block: list[str]) -> list[list[str]]:
    """Cut a header and its rows where their words end together. Empty if they do not line up."""
    head, *body = block
    value_ends = {word.end() for content in body for word in re.finditer(r"\S+", content)}
    ends = [word.end() for word in re.finditer(r"\S+", head) if word.end() in value_ends]
    if not ends or ends[-1] != len(head) or any(len(content) > len(head) for content in body):
        return []
    rows = [["", *(head[start:end].strip() for start, end in pairwise([0, *ends]))]]
    # R can leave a single space after a label. pandas leaves two, and its first column may hold text with spaces.
    gap = "  " if all("  " in content.ljust(ends[0])[: ends[0]] for content in body) else " "
    for content in body:
        content = content.ljust(len(head) + 1)
        cells = [content[start:end] for start, end in pairwise([0, *ends])]
        label, _, cells[0] = cells[0].rpartition(gap)
        if any(content[end] != " " for end in ends) or any(cell.endswith(" ") and cell.strip() for cell in cells):
            return []
        rows.append([label.strip(), *(cell.strip().strip('"') for cell in cells)])
    # Words that only happen to line up leave two numbers in one cell, or a number in each label.
    crowded = any(" " in cell and all(map(is_number, cell.split())) for cells in rows[1:] for cell in cells)
    shifted = " " in rows[0][1] and all(len(content.split()) == len(head.split()) + 1 for content in body)
    return [] if crowded or shifted else rows
