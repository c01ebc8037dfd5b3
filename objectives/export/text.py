"""A document as plain text, for a terminal."""

import textwrap
from collections.abc import Sequence

from objectives.export.blocks import (
    Blank,
    Block,
    Chart,
    Document,
    Fields,
    Formula,
    Heading,
    NewPage,
    Options,
    Paragraph,
    Progress,
    Space,
    Table,
    Together,
    width,
)
from objectives.export.pages import pages
from objectives.worked.notation import plain

_LINE = 80
_RULE = "_" * 20


def write(document: Document, progress: Progress) -> bytes:
    """A form feed parts the pages: a printer starts a new sheet there, and a terminal shows an empty line."""
    texts = ["".join(map(_block, page.blocks)).lstrip("\n") + "\n" for page in pages(document, progress)]
    return "\f\n".join(texts).encode()


def _block(block: Block) -> str:
    """The block's lines, after the line breaks that part it from the one before."""
    match block:
        case Heading(text, level):
            return f"\n\n{text}\n{('=' if level == 1 else '-') * width(text)}"
        case Paragraph(text, lead):
            return "\n\n" + "\n".join(_wrapped(part) for part in (lead, text) if part)
        case Formula(tex):
            return f"\n    {plain(tex)}"
        case Blank(tex, unit):
            return f"\n    {plain(tex)} = {_RULE} {unit}".rstrip()
        case Fields(labels, unit):
            return f"\n\n{'    '.join(f'{label} {_RULE}' for label in labels)} {unit}".rstrip()
        case Options(lines):
            return "\n" + "".join(f"\n{_wrapped(line, '  ', ' ' * 6)}" for line in lines)
        case Space(lines):
            return "\n" * lines
        case Table():
            return f"\n\n{_table(block)}"
        case Together(blocks):
            return "".join(map(_block, blocks))
        case Chart() | NewPage():
            return ""


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        text, _LINE, initial_indent=first, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
    )


def _table(table: Table) -> str:
    widths = [max(map(width, column)) for column in table.columns()]

    def line(cells: Sequence[str]) -> str:
        padded = []
        for cell, room, numeric in zip(cells, widths, table.numeric, strict=True):
            padding = " " * (room - width(cell))
            padded.append(padding + cell if numeric else cell + padding)
        return "  ".join(padded).rstrip()

    return "\n".join(map(line, [table.header, ["-" * room for room in widths], *table.rows]))
