"""A document as plain text, for a terminal."""

import textwrap
from collections.abc import Iterable, Sequence

from objectives.export.blocks import Block, Formula, Heading, Paragraph, Table, width
from objectives.export.document import document
from objectives.worked.example import Example
from objectives.worked.notation import plain

_LINE = 80


def render(examples: Sequence[Example]) -> bytes:
    return write(document(examples))


def write(blocks: Iterable[Block]) -> bytes:
    text = "".join(("\n" if isinstance(block, Formula) else "\n\n") + _block(block) for block in blocks)
    return (text.lstrip("\n") + "\n").encode()


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{text}\n{('=' if level == 1 else '-') * width(text)}"
        case Paragraph(text, lead):
            return "\n".join(_wrapped(part) for part in (lead, text) if part)
        case Formula(tex):
            return f"    {plain(tex)}"
        case Table():
            return _table(block)


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _LINE, break_long_words=False, break_on_hyphens=False)


def _table(table: Table) -> str:
    widths = [max(map(width, column)) for column in table.columns()]

    def line(cells: Sequence[str]) -> str:
        padded = []
        for cell, room, numeric in zip(cells, widths, table.numeric, strict=True):
            padding = " " * (room - width(cell))
            padded.append(padding + cell if numeric else cell + padding)
        return "  ".join(padded).rstrip()

    return "\n".join(map(line, [table.header, ["-" * room for room in widths], *table.rows]))
