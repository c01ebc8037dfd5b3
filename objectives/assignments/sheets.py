"""A workbook or a text file as rows of tidy text, whatever its separator and encoding."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from objectives.assignments.record import legible
from objectives.assignments.xlsx_cells import MOST_COLUMNS, visible_sheets
from objectives.scores.decoding import decode
from objectives.worked.reading import InputError

MAX_BYTES, MAX_ROWS = 5 * 1024 * 1024, 5000
HEAD = 30  # the rows among which the headings are looked for
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\xad]")

Fit = Callable[[Sequence[str]], int]  # how much a row looks like the headings


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # none is blank
    separator: str = ""  # of a text file

    def header(self, fit: Fit) -> Row | None:
        best = max(self.rows[:HEAD], key=lambda row: fit(row.cells), default=None)
        return best if best and fit(best.cells) else None

    def below(self, header: Row) -> list[Row]:
        """Without the headings again, which come with pasting one table under another."""
        return [row for row in self.rows if row.number > header.number and row.cells != header.cells]

    def spills(self, header: Row) -> set[int]:
        """The numbers of the rows in which an unquoted separator, such as a decimal comma, has moved cells along."""
        rows, width = self.below(header) if self.separator else [], len(header.cells)
        usual = max(width, min((len(row.cells) for row in rows), default=0))
        return {row.number for row in rows if len(row.cells) > usual or any(row.cells[width:])}


def read_sheets(data: bytes, fit: Fit) -> list[Sheet]:
    """Those that hold anything."""
    if data.startswith(b"PK\3\4"):
        sheets = [Sheet(name, _tidy(iter(rows))) for name, rows in visible_sheets(data).items()]
    else:
        text = _decoded(data)
        separator = max("\t;|,", key=lambda each: _promise(text[:100_000], each, fit))
        sheets = [Sheet("", _tidy(_split(text, separator)), separator)]
    if not any(sheet.rows for sheet in sheets):
        raise InputError("file", "it is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def _decoded(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise InputError("file", f"it is over {MAX_BYTES >> 20} MB, the limit for a table; keep only what is needed.")
    try:
        text, _ = decode(data)
    except InputError as error:
        if error.name != "file":
            raise InputError("file", f"in {error.name}, {error.fault}") from None
        raise InputError("file", "it is neither text nor an XLSX workbook; save it as XLSX or CSV.") from None
    if re.match(r"\s*(<[!?a-zA-Z][^\n]*>\s*<|\{\s*[\"\\]|\[\s*[{\"\[])", text[:1000]):
        raise InputError("file", "it is a web page, JSON or the like, not a table; save it as XLSX or CSV.")
    return re.sub(r"\Asep=.(?=[\r\n])", "", text)


def _promise(sample: str, separator: str, fit: Fit) -> tuple[int, bool]:
    """The best separator reveals the most headings. With no headings, it is one that splits most rows."""
    rows = _tidy(islice(_split(sample, separator), 10 * HEAD))[:HEAD]
    splits_most = 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)
    return max((fit(row.cells) for row in rows), default=0), splits_most


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = list(islice(io.StringIO(text, newline=None), 20 * MAX_ROWS + 1))
    if len(lines) > 20 * MAX_ROWS:
        raise InputError("file", f"it has over {20 * MAX_ROWS:,} lines; keep only this class's.")
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the rows after it
        most = csv.field_size_limit()
        rows = [next(csv.reader([line[:most]], delimiter=separator, skipinitialspace=True)) for line in lines]
    return enumerate(rows, 1)


def _tidy(rows: Iterator[tuple[int, list[str]]]) -> list[Row]:
    tidy = cache(_tidy_cell)  # a workbook stores a repeated text once, and so must we
    tidied = (Row(n, list(map(tidy, cells[:MOST_COLUMNS]))) for n, cells in rows)
    filled = list(islice((row for row in tidied if any(cell.strip("-=:`") for cell in row.cells)), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise InputError("file", f"it has over {MAX_ROWS:,} rows; keep only this class's.")
    return filled


def _tidy_cell(text: str) -> str:
    """One line, without the ="007" or '007 that keeps a spreadsheet from changing it."""
    text = " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", text[:2000])).split())
    if not text.isprintable():
        text = legible(text)
    if text.startswith(("'", "=")):
        return re.sub(r"""^="(.*)"$|^'(?=[\d=+\-@])""", r"\1", text)
    return text
