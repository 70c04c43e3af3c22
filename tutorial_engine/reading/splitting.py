"""Any source to cells, whatever separates them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from ..core.errors import InputError
from .decoding import decoded
from .labels import quoted
from .latex import latex_table, unmarked
from .notations import written_out
from .numbers import is_number
from .options import Options, spelled
from .phylip import phylip_table
from .spaced import spaced_table
from .table import MAX_ROWS, Cells, NumberedLine, Row, gather
from .workbook import read_sheet

MAX_SIZE = 200_000_000
"""In bytes for a file, and in characters for text."""
XLSX_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}

# A comment, a command at R's or Python's prompt, the fence of a Markdown code block, or Excel's hint of a separator.
_REMARK = re.compile(r"\s*(?:#+\s+(?![\d\s,;]).*|#+|>+(?: [A-Za-z].*)?|```\w*|~~~\w*|\"?sep=.\"?)\s*")
# A line drawn across the table. A lone dash is rather the diagonal of a triangle.
_RULE = re.compile(r"(?=[|:+= \t-]*$)(?=.*(?:----|===|- ?\| ?-|-:|:-)).*")


def read_cells(source: str | bytes, options: Options) -> Cells:
    """The table in some text, or in the contents of a file. Only a workbook needs openpyxl."""
    if len(source) > MAX_SIZE:
        raise InputError(f"The input is larger than {MAX_SIZE // 10**6} MB, which is the limit.")
    if isinstance(source, str):
        return _read_text(source, options)
    if source.startswith(XLS_START):
        raise InputError("This is an old .xls workbook, or one with a password. Save it as a plain .xlsx or CSV.")
    if source.startswith(XLSX_START):
        if options.separator or options.encoding:
            raise InputError("A workbook has no separator or encoding. Leave that option out.")
        return read_sheet(source, options)
    text, notes = decoded(source, options.encoding)
    table = _read_text(text, options)
    return replace(table, notes=notes + table.notes)


def _read_text(text: str, options: Options) -> Cells:
    text = text.lstrip("\ufeff")
    if "\0" in text:
        raise InputError("The input is not text. Save it as CSV in UTF-8, or as an .xlsx workbook.")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise InputError(f"The input has more than {MAX_ROWS:,} lines, which is the limit.")
    if match := re.match(r"\s*#(nexus|mega)\b", text, re.IGNORECASE):
        raise InputError(f"A {match[1].upper()} file is not read. Export its distance matrix as PHYLIP or CSV.")
    if re.search(r"\d more (?:rows?|variables?)\b|omitted \d+ rows?", text[-1000:]):
        raise InputError("This is a print of only part of a table. Save the whole table as CSV.")
    if not options.separator and (table := latex_table(text, options.sheet)):
        return table
    if options.sheet is not None:
        raise InputError("Only an .xlsx workbook or a LaTeX document has a sheet to choose, and this is plain text.")
    return (not options.separator and written_out(text, options)) or _split(text, options)


def _split(text: str, options: Options) -> Cells:
    contents = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [(number, content) for number, content in enumerate(contents, 1) if content.strip()]
    if all(re.match(r"##|#>|```", content) for _, content in lines):  # Output from knitr or reprex.
        lines = [(number, re.sub(r"^#[#>] ?", "", content)) for number, content in lines]
    lines, notes = _without_remarks(lines)
    table = phylip_table(lines) if options.input in (None, "matrix") and not options.separator else None
    if not table:
        sample = [content[:2000] for _, content in lines[-30:]]
        separator = _given(str(options.separator)) if options.separator else _separator(sample, options.decimal)
        if separator in "| ":
            lines = [line for line in lines if not _RULE.fullmatch(line[1])]
        if separator == " ":
            table = spaced_table(lines, options)
        else:
            table = Cells(gather(_delimited(lines, separator), options.transpose), separator)
        table.categorical = _quoted_numbers(lines[len(lines) // 2][1], separator)
    table.notes += notes
    return table


def _quoted_numbers(line: str, separator: str) -> list[int]:
    """The places of quoted whole numbers beside bare ones, which is how R writes a factor."""
    line = re.sub(r'"([^"]*)"', lambda cell: '"' if cell[1].isdigit() else "x", line)
    cells = [cell.strip() for cell in line.split(None if separator == " " else separator)]
    return [place for place, cell in enumerate(cells) if cell == '"'] if any(map(is_number, cells)) else []


def _without_remarks(lines: list[NumberedLine]) -> tuple[list[NumberedLine], list[str]]:
    """Only lines above and below the table can be remarks: inside it, # may begin a label."""
    start, stop = 0, len(lines)
    while start < stop and _REMARK.fullmatch(lines[start][1]):
        start += 1
    while start < stop and _REMARK.fullmatch(lines[stop - 1][1]):
        stop -= 1
    skipped = [number for number, content in lines[:start] + lines[stop:] if re.search(r"[#>] +\S", content)]
    return lines[start:stop], [f"Lines of comments were skipped: {spelled(skipped)}."] if skipped else []


def _given(wanted: str) -> str:
    separator = _SEPARATORS.get(wanted.lower(), wanted)
    if len(separator) != 1 or separator.isalnum() or separator in '"\r\n\0':
        raise InputError(f"{quoted(wanted)} cannot separate cells. Give one sign, such as ; or |, or tab or space.")
    return separator


def _separator(sample: list[str], decimal: str | None) -> str:
    """The first separator that most lines hold and that brings out numbers, if any does."""
    marks = "\t;|" if decimal == "comma" and not any('"' in line for line in sample) else "\t;|,"
    sample = [re.sub(r'"[^"]*"', lambda cell: "0" if is_number(cell[0][1:-1]) else "x", line) for line in sample]
    sample = [re.sub(r"\[\d*,\d*\]", "x", line).strip(" ") for line in sample]  # R's names for rows and columns.

    def numbers(separator: str | None) -> int:
        return sum(is_number(cell.strip()) for line in sample for cell in line.split(separator))

    common = [mark for mark in marks if 2 * sum(mark in line for line in sample) >= len(sample)]
    if not common:
        return " "
    best = next((mark for mark in common if numbers(mark)), None)
    if best in (",", None) and numbers(None) > numbers(best or common[0]):
        untitled = sample[1:] if " " in sample[0] else sample  # A title may hold any comma.
        commas = [word for line in untitled for word in line.split() if "," in word]
        if common[0] == "\t" or (common == [","] and all(map(is_number, commas))):
            return " "
    return best or common[0]


def _delimited(lines: list[NumberedLine], separator: str) -> Iterator[Row]:
    markdown = separator == "|"
    contents = (content.replace("\\|", "¦").strip() if markdown else content for _, content in lines)
    reader = csv.reader((content + "\n" for content in contents), delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if cells and cells[-1].endswith("\n") and reader.line_num == len(lines):
                raise csv.Error
            yield Row(lines[start][0], map(_markdown_cell, cells) if markdown else cells)
            start = reader.line_num
    except csv.Error:
        line = lines[start][0]
        raise InputError(f"Line {line} has a quote that is never closed, or an overlong cell.", line=line) from None


def _markdown_cell(cell: str) -> str:
    """A cell without its bold or italic type, and with a formula as plain text."""
    cell = re.sub(r"^(\*{1,3})([^*]+)\1$", r"\2", cell.strip()).replace("¦", "|")
    return unmarked(cell) if len(cell) > 2 and cell[0] == cell[-1] == "$" else cell
