"""Lists as Python, NumPy and PyTorch print them, of numbers or of (token, value) pairs. Inner lists are sequences."""

import re
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from objectives.scores.numbers import read_column, rounding_of
from objectives.scores.record import MAX_TOKENS, Choices, Found, check_count
from objectives.scores.shapes import confirm_sequences, in_rows, refuse_logits, settle_three_dimensions
from objectives.scores.tables.aligned import literal_text
from objectives.scores.text_formats.lines import ELLIPSES, OPENING, line_at, printed_rounding, shortened, take_name
from objectives.worked.reading import InputError, quoted

_CALL = r"(?:\w{1,9}\.){0,2}(?:\w{0,9}(?:[Tt]ensor|[Aa]rray)|b?float\d{0,3}|list|Series)\(\s*"
_SETTING = r"(?:,\s*\w{1,20}=(?:\([\d, ]*\)|[^,()\[\]\n]{1,60})){0,9}"  # such as ", grad_fn=<NegBackward0>"
_CELL = r"[^\s,()\[\]]+"
_NUMERAL = r"(?:[-+−]?(?:\.?\d|inf\b|Infinity)|nan\b|NaN|None|null|\.\.\.)"
_STRING = r"""b?(?:'(?:[^'\\\n]|\\.){0,999}'|"(?:[^"\\\n]|\\.){0,999}")"""
_VALUE = rf"(?P<call>{_CALL}\[?)?(?P<value>{_CELL})(?(call)\]?{_SETTING}\))"
_PAIR = rf"(?:[(\[]\s*(?P<token>{_STRING})|\((?P<id>\d+)(?=,\s*(?:{_CALL})?-?\d+\.)),\s*{_VALUE}\s*[)\]]"
_SCALAR = rf"{_CALL}(?P<scalar>{_CELL}){_SETTING}\)"
_ITEM = re.compile(
    rf"[\s,]*(?:(?P<pair>{_PAIR})|{_SCALAR}|(?P<open>(?:{_CALL})?\[)|(?P<close>\](?:{_SETTING}\))?)"
    rf"|(?P<cell>{_CELL})|(?P<other>.)|\Z)"
)
_NOTEBOOK_PROMPT = re.compile(r"^Out ?\[\d+\]:", re.MULTILINE)
_FIRST = re.compile(rf"{_CALL}|\[|\((?={_STRING},)")
_LABEL = r"[A-Za-z][\w ()%-]{0,60}[:=]?"
_OPENERS = rf"\(?(?:(?:{_CALL})?\[[\s\],]{{0,999}}){{1,9}}"
_TO_THE_END = rf"[^\]]*(?:\Z|\](?![,;\t ]+{_NUMERAL}))"  # "[1]" before a number is a token in a table
_AT_THE_START = re.compile(rf"(?:{_LABEL}\s*)?{_OPENERS}(?:{_CALL}|\(|{_NUMERAL}{_TO_THE_END}|{_STRING},)|\({_STRING},")
_ONLY_SCALARS = re.compile(rf"(?:{_LABEL}\s)?(?:{_SCALAR}[\s,]*)+\Z")
_ON_ANY_LINE = re.compile(
    rf"^(?:{_LABEL} ?)?(?:{_CALL}\[|\[+{_NUMERAL}[\d.e-]*[, ]+{_NUMERAL}|\[+\({_STRING},)", re.MULTILINE
)
# A table's first token may be a bracket: a number follows it, under a header or above another token.
_BRACKET_TOKEN = re.compile(
    rf"(?:.*\n)? *[\[(]\S*[\t,; ]+{_NUMERAL}[^\])\n]*\n *(?!{_NUMERAL}|{_CALL})[^\s\[\](]"
    rf"|\w+[\t ]+\w.*\n *\[[\t ]+{_NUMERAL}[^\],\n]{{0,30}}\n"
)
# Digits that belong to a name, or that count the lists.
_HARMLESS = re.compile(r"(?i)(?<=[a-z_])\d+|base[ -]?\d+|\b(?:batch|seq|sequence|sentence|row|example) ?\d+ ?:|>>>")
_DEEPEST = 4


@dataclass
class _Lists:
    cells: list[str] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # for each cell, which list holds it
    parents: list[int] = field(default_factory=list)  # and which list holds that
    depths: set[int] = field(default_factory=set)
    starts: list[int] = field(default_factory=list)  # the first cell of each outermost list
    label: str = ""
    opened: int = 0


def read_printed(text: str, chosen: Choices) -> Found | None:
    text = _NOTEBOOK_PROMPT.sub("", text, count=1)
    if not _is_printed(text.lstrip()[:OPENING]):
        return None
    lists = _scan(text)
    cells = lists.cells
    if not cells:
        raise InputError("file", "its list is empty; give one score for each token.")
    if len(lists.depths) > 1 or len(lists.tokens) not in (0, len(cells)):
        raise InputError("file", "it mixes single numbers with lists or pairs; give just the score of each token.")

    def where(index: int) -> str:
        return f"value {index + 1}"

    form = "printed (token, value) pairs" if lists.tokens else "a list of numbers"
    found = Found(lists.tokens or None, read_column(cells, where), where, reading=[("format", form)])
    found.rounding = rounding_of(cells)
    if re.search(r"(?i)(tensor|array)\(", text):
        found.rounding = np.maximum(found.rounding, printed_rounding(cells))
    if any(cell.endswith("%") for cell in cells):
        found.kind, found.stated_by = "prob", "the percent signs"
    take_name(found, lists.label)
    return _in_sequences(found, lists, chosen)


def _is_printed(opening: str) -> bool:
    if _BRACKET_TOKEN.match(opening[:999]):
        return False
    whole_lines = opening if len(opening) < OPENING else opening[: opening.rfind(")") + 1]
    return bool(_AT_THE_START.match(opening) or _ONLY_SCALARS.match(whole_lines) or _ON_ANY_LINE.search(opening))


def _scan(text: str) -> _Lists:
    lists, at = _Lists(), 0
    while first := _FIRST.search(text, at):
        _take_label(lists, text, at, first.start())
        lists.starts.append(len(lists.cells))
        at = _scan_one(lists, text, first.start())
    _take_label(lists, text, at, len(text))
    return lists


def _scan_one(lists: _Lists, text: str, start: int) -> int:
    """Adds one outermost list, pair or scalar, and returns where it ends."""
    inside: list[int] = []
    for item in _ITEM.finditer(text, start):
        if item["open"]:
            lists.opened += 1
            inside.append(lists.opened)
            if len(inside) > _DEEPEST or lists.opened > 2 * MAX_TOKENS:
                raise InputError("file", "its lists are too deep or too many; give one list for each sequence.")
        elif item["close"] and inside:
            inside.pop()
        elif cell := item["value"] or item["scalar"] or item["cell"]:
            if cell in ELLIPSES:
                raise shortened(line_at(text, item.end()))
            if item["pair"]:
                lists.tokens.append(item["id"] or literal_text(item["token"].removeprefix("b")))
            lists.cells.append(cell)
            lists.rows.append(inside[-1] if inside else 0)
            lists.parents.append(inside[-2] if len(inside) > 1 else 0)
            lists.depths.add(len(inside))
            check_count(len(lists.cells))
        elif item["other"]:
            fault = f"{quoted(text[item.end() - 1 : item.end() + 99])} is neither a number nor a (token, value) pair"
            raise InputError(line_at(text, item.end()), f"{fault}; print just those.")
        if not inside:
            return item.end()
    raise InputError(
        line_at(text, start), "the list that opens here is never closed, so it was cut short; copy it all."
    )


def _take_label(lists: _Lists, text: str, start: int, end: int) -> None:
    """The text between lists may name them, but any number in it would be lost."""
    around = text[start:end].strip(" \t\n,;")
    if not around:
        return
    if around.strip("\n ,()") in ELLIPSES:
        raise shortened(line_at(text, end))
    if len(around) > OPENING or re.search(r"\d|\]|-$", _HARMLESS.sub("", around)) or around.endswith("Size("):
        place = line_at(text, text.index(around, start))
        raise InputError(place, f"{quoted(around)} stands outside the list of scores and would be lost; delete it.")
    label = re.sub(r"(?i)^(batch|seq|sequence|sentence|row|example) ?\d+", "", around.rpartition("\n")[2])
    label = label.strip(" :=#>/").removeprefix("(").removesuffix("(")
    if end == len(text) or not re.search(r"\w", label):
        return
    if lists.starts and label != lists.label:
        fault = f"{quoted(label)} starts another list, which may not hold the same thing"
        raise InputError(line_at(text, end), f"{fault}; give the scores alone, or a table with a column for each.")
    lists.label = label


def _in_sequences(found: Found, lists: _Lists, chosen: Choices) -> Found:
    depth, rows = max(lists.depths), lists.rows
    if depth > 1 and not lists.tokens and len(set(rows)) == len(rows):  # gather() leaves a last axis of 1
        depth, rows = depth - 1, lists.parents
    lengths = [sum(1 for _ in cells) for _, cells in groupby(rows)]
    if lists.tokens:
        found.sequences = [name for row, size in enumerate(lengths, 1) for name in [str(row)] * size]
        return found
    if depth > 1:
        refuse_logits(found.numbers)
    if depth > 2:
        settle_three_dimensions(chosen)
    if depth and len(lists.starts) > 1 and max(lengths) > 1:
        starts = [start for start in lists.starts if start < len(rows)]
        whole = np.logical_and.reduceat(found.numbers == np.round(found.numbers), starts)
        if whole.any() and not whole.all():
            fault = "one of its lists has only whole numbers, as ids or a mask do. If it is that, give a table"
            confirm_sequences(chosen, f"{fault} with a column for each. Does every list hold scores?")
    return in_rows(found, lengths, chosen)
