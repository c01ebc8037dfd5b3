"""A bare list of numbers, as it is typed or as Python prints it."""

import re

from objectives.scores.header import Name, understand
from objectives.scores.numbers import is_missing, is_number, read_column
from objectives.scores.record import Found, check_count
from objectives.worked.reading import quoted

_PRINTED = re.compile(r"(?:\w+ *= *)?(?:[\w.]+\()?(\[.*\])(?:,[^\[\]]*)?\)?", re.DOTALL)
_DECIMAL_COMMA = re.compile(r"[-−]?\d+(,\d+([eE][-+]?\d+)?)?%?")
_LABEL = re.compile(r"\s*([A-Za-z][\w ()-]{0,40})(?:[:=]|\r?\n(?=[^\r\n]+\s*$))")
_SAMPLE = 2000


def read_number_list(text: str) -> Found | None:
    """None if the text is something else. A name before the list, as in "losses: 1, 2", counts as its header."""
    label = _LABEL.match(text)
    name = understand(label[1]) if label else Name()
    if not label or name.role != "value" or name.percent:
        return _read(text)
    if found := _read("\n" * label[0].count("\n") + text[label.end() :]):
        found.kind, found.base, found.stated_by = name.kind or found.kind, name.base, f"the name {quoted(label[1])}"
    return found


def _read(text: str) -> Found | None:
    """The inner lists of a nested one are sequences."""
    trimmed = text.strip()
    if trimmed.endswith(("]", ")")) and (printed := _PRINTED.fullmatch(trimmed)):
        body = re.sub(r"np\.float\d+\(([^()]*)\)", r"\1", printed[1])
        lists = [inner.replace(",", " ").split() for inner in re.findall(r"\[([^\[\]]*)\]", body)]
        check_count(sum(map(len, lists)))
        if not _numeric([cell for inner in lists[:20] for cell in inner[:20]]):
            return None
        found = _found([cell for inner in lists for cell in inner])
        found.sequences = [str(index) for index, inner in enumerate(lists, 1) for _ in inner]
        return found

    sample = re.sub(r"[^\S\r\n]%", "%", trimmed[:_SAMPLE])
    pieces = [piece.removesuffix(",") for piece in re.split(r"[\s;]+", sample)]
    pieces = pieces[: -1 if len(trimmed) > _SAMPLE and len(pieces) > 1 else None]
    decimal_commas = all(_DECIMAL_COMMA.fullmatch(piece) or is_missing(piece) for piece in pieces) and (
        len(pieces) > 1 or pieces[0].lstrip("-−").startswith("0,")
    )

    def split(part: str) -> list[str]:
        part = re.sub(r",(?=\s|$)", " ", part) if decimal_commas else part.replace(",", " ")
        return part.replace(";", " ").replace(" %", "%").replace("\xa0%", "%").split()

    lines = [line for line in sample.splitlines() if line.strip()]
    one_a_line = all(len(split(line)) == 1 for line in lines)
    wrapped = all(line.rstrip().endswith(",") for line in lines[:-1])
    if not (one_a_line or wrapped) or not _numeric(split(sample)):
        return None
    cells = split(trimmed)
    check_count(len(cells))
    rows = [row for row, line in enumerate(text.splitlines(), 1) if line.strip()]
    found = _found(cells, rows if len(rows) == len(cells) else None)
    if decimal_commas and any("," in piece for piece in pieces):
        found.reading.append(("decimal mark", "comma"))
    return found


def _numeric(cells: list[str]) -> bool:
    """It starts with a number and is mostly numbers, so that a stray word is reported and not taken for a token."""
    fitting = [is_number(cell) or is_missing(cell) for cell in cells]
    return any(map(is_number, cells)) and fitting[0] and sum(fitting) > len(cells) / 2


def _found(cells: list[str], rows: list[int] | None = None) -> Found:
    def where(index: int) -> str:
        return f"row {rows[index]}" if rows else f"value {index + 1}"

    found = Found(None, read_column(cells, where), where, reading=[("format", "a list of numbers")])
    if any(cell.endswith("%") for cell in cells):
        found.kind, found.stated_by = "prob", "the percent signs"
    return found
