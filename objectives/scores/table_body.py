"""Parting a table's header and data from what surrounds them: titles, blank rows, notes and totals."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from objectives.scores.header import HEAD, Name, find_header, stated_base, understand
from objectives.scores.numbers import is_missing, is_number, number
from objectives.scores.record import check_count
from objectives.worked.reading import InputError

_SUMMARY = re.compile(r"(grand )?(total|sum|mean|average|avg):?", re.IGNORECASE)


@dataclass
class Body:
    labels: list[str]  # empty strings where there is no header
    rows: list[list[str]]  # each at least as long as `labels`
    numbers: list[int]  # of the rows, as a spreadsheet counts them
    title: str  # whatever stands above the header
    skipped: list[int]

    @cached_property
    def names(self) -> list[Name]:
        return [understand(label) for label in self.labels]

    def having(self, role: str) -> list[int]:
        return [column for column, name in enumerate(self.names) if name.role == role]

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def where(self, index: int) -> str:
        return f"row {self.numbers[index]}"

    def keep(self, wanted: list[bool]) -> None:
        if not all(wanted):
            self.skipped += [row for row, kept in zip(self.numbers, wanted, strict=True) if not kept]
            self.numbers = [row for row, kept in zip(self.numbers, wanted, strict=True) if kept]
            self.rows = [row for row, kept in zip(self.rows, wanted, strict=True) if kept]

    def drop_summaries(self, column: int) -> None:
        """A last row called "Total" or "Mean" goes only if it holds the sum or mean: the word may be a token."""
        last = len(self.rows)
        while last > 1 and len(self.rows) - last < 3 and is_summary(self.rows[last - 1], column):
            last -= 1
        if last == len(self.rows):
            return
        above = [number(row[column]) for row in self.rows[:last] if is_number(row[column])]
        figures = (sum(above), sum(above) / len(above)) if len(above) > 1 else ()
        cells = (row[column] for row in self.rows[last:])
        sums = [is_number(cell) and any(math.isclose(number(cell), x, rel_tol=2e-3) for x in figures) for cell in cells]
        self.keep([True] * last + [not is_sum for is_sum in sums])


def is_summary(row: list[str], column: int) -> bool:
    return any(_SUMMARY.fullmatch(cell.strip()) for cell in row[:column])


def table_body(rows: list[list[str]]) -> Body:
    header = find_header(rows)
    start = header.row + 1 if header else _first_data_row(rows)
    labels = rows[start - 1] if header else []
    if not header:
        width = max(map(len, rows[start : start + 2]))
        above = rows[start - 1] if start else []
        labels = above if len(above) == width and all(map(str.strip, above[1:])) else [""] * width
    top = start - 1 if any(labels) else start
    body = Body(
        [label.strip() for label in labels],
        rows[start:],
        list(range(start + 1, len(rows) + 1)),
        " ".join(cell for row in rows[:top] for cell in row),
        list(range(1, top + 1)),
    )
    body.keep([row != labels and bool("".join(row).strip()) for row in body.rows])
    if set(map(len, body.rows)) - {len(labels)}:
        _square(body)
    _take_units(body)
    for column in body.having("section"):  # our own CSV export: the other sections are steps and results
        if "table" in (sections := body.cells(column)):
            body.keep([section == "table" for section in sections])
    if body.rows and all(re.fullmatch(r"\s*(:?-{3,}:?)?\s*", cell) for cell in body.rows[0]):  # a Markdown rule
        body.keep([index > 0 for index in range(len(body.rows))])
    check_count(len(body.rows) - 3)  # a few may yet prove to be totals
    if not body.rows:
        raise InputError("file", "it has a header but no rows; give one row for each token.")
    return body


def _first_data_row(rows: list[list[str]]) -> int:
    for index, row in enumerate(rows[:HEAD]):
        if any(map(is_number, row)):
            while index and len(rows[index - 1]) == len(row) > 1 and is_missing(rows[index - 1][-1]):
                index -= 1
            return index
    advice = "give a table with a column such as probability, logprob or loss, a list of numbers, or a server's JSON"
    raise InputError("file", f"no scores were found in it; {advice}.")


def _take_units(body: Body) -> None:
    """A row of units under the header, such as "bits" or "%", joins the names above it."""
    if not (body.rows and any(body.labels)):
        return
    units = [cell.strip(" ()[]") for cell in body.rows[0][: len(body.labels)]]
    named = [unit in ("%", "-") or (unit.isalpha() and bool(stated_base(unit))) for unit in units]
    under_values = any(named[c] for c, label in enumerate(body.labels) if understand(label).role == "value")
    if under_values and all(is_unit or not unit for unit, is_unit in zip(units, named, strict=True)):
        pairs = zip(body.labels, units, strict=True)
        body.labels = [f"{label} ({unit})" if unit.strip("-") else label for label, unit in pairs]
        body.keep([index > 0 for index in range(len(body.rows))])


def _square(body: Body) -> None:
    """Rows of the wrong length: a comment goes, a short row is filled, and a long one is refused."""
    body.keep([len(row) >= len(body.labels) or not row[0].startswith("# ") for row in body.rows])
    width = len(body.labels)
    if all(len(row) == width + 1 and row[-1].strip() for row in body.rows) and counts_up(body.cells(0)):
        body.labels.insert(0, "")  # R and pandas give the index no name
        return
    for index, row in enumerate(body.rows):
        if "".join(row[width:]).strip():
            advice = 'put a cell that holds the separator in double quotes, as in "," or "0,25"'
            raise InputError(body.where(index), f"it has {len(row)} cells where the table has {width}; {advice}.")
        if len(row) < width and len(row) == 1 and re.search(r"[;,\t]\s*[-−]?\d[\d.,]*$", row[0]):
            raise InputError(body.where(index), "it has another separator than the rows around it; use one throughout.")
        row += [""] * (width - len(row))


def counts_up(cells: list[str]) -> bool:
    """Whether the column is 0, 1, 2… or 1, 2, 3…"""
    head = [cell.strip() for cell in cells[:HEAD]]
    return len(head) > 1 and any(head == [str(n + first) for n in range(len(head))] for first in (0, 1))
