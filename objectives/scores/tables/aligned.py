"""Cells parted by spaces, as pandas or a loop prints them."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from objectives.scores.header import HEAD, find_header
from objectives.scores.numbers import is_number

_SINGLE, _DOUBLE = r"'(?:[^'\\]|\\.){0,999}'", r'"(?:[^"\\]|\\.|""){0,999}"'
_CELL = re.compile(rf"{_DOUBLE}(?!\S)|\S+")
_PRINTED_CELL = re.compile(rf"({_SINGLE}|{_DOUBLE})[,:]?(?!\S)|\S+")
_PRINTED_LINE = re.compile(rf"(?<!\S){_SINGLE}[,:]?( |$)")
_FOOTER = re.compile(r"\s*\[\d+ rows x \d+ columns\]\s*")


def has_printed_tokens(lines: list[str]) -> bool:
    """Whether the tokens stand in quotes, as Python's repr writes them."""
    filled = [line.rstrip() for line in lines if line.strip()]
    return sum(bool(_PRINTED_LINE.search(line)) and "\t" not in line for line in filled) >= max(len(filled) / 2, 1)


def aligned_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Where a cell is empty, the others go under the names that they line up with."""
    rest = iter(lines)
    head = list(islice(rest, HEAD))
    split = _printed_cells if has_printed_tokens(head) else _cells
    rows = list(map(split, head))
    header = find_header(rows)
    ends = [match.end() for match in re.finditer(r"\S+", head[header.row])] if header else []
    below = [row for row in rows[header.row + 1 :] if row] if header else []
    has_index = bool(below) and all(len(row) == len(ends) + 1 and row[0].isdigit() for row in below)
    in_pairs = sum(len(row) == 2 for row in rows) > sum(map(bool, rows)) / 2
    for index, line in enumerate(chain(head, rest)):
        if not line.strip("-=─ \r\n") or _FOOTER.fullmatch(line):
            yield []
            continue
        row = split(line)
        if header and index == header.row and has_index and line[0] == " ":  # pandas gives its index no name
            row = ["", *row]
        elif header and index > header.row and len(row) < len(ends) <= len(line):
            cells = {match.end(): match[0] for match in re.finditer(r"\S+", line)}
            if cells.keys() <= set(ends):
                row = [cells.get(end, "") for end in ends]
        if in_pairs and len(row) == 1 and line[0] == " " and is_number(row[0]):  # the token is white space
            row = [" ", *row]
        yield row


def unquoted(cell: str) -> str:
    text = cell.strip()
    return text[1:-1].replace('""', '"') if len(text) > 1 and text[0] == text[-1] == '"' else cell


def _cells(line: str) -> list[str]:
    return list(map(unquoted, _CELL.findall(line))) if '"' in line else line.split()


def _printed_cells(line: str) -> list[str]:
    return [literal_text(match[1]) if match[1] else match[0] for match in _PRINTED_CELL.finditer(line)]


def literal_text(literal: str) -> str:
    """A string from its repr."""
    if "\\" in literal:
        try:
            with warnings.catch_warnings(action="ignore"):  # about escapes that Python does not know
                return str(ast.literal_eval(literal))
        except (SyntaxError, ValueError):
            pass
    return literal[1:-1]
