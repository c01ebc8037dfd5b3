"""A document as Markdown, with pipe tables and mathematics between dollar signs."""

import re
from collections.abc import Iterable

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
)
from objectives.export.pages import pages
from objectives.worked.display import POWER

# Markup anywhere; then what some readers turn into a dash, an ellipsis, an emoji or a link.
_MARKUP = re.compile(r"""[\\`*_\[\]<>|$#&~^@{}"]|(?<!\w)'|'(?!\w)|(?<=-)-|(?<=\.)\.|:(?=\S)|(?<=www)\.""")
_LIST_MARKER = re.compile(r"^(\(?\w*)([-+.):])(?= )")
_RAISED = str.maketrans("−0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_RULE = r"\_" * 20


def write(document: Document, progress: Progress) -> bytes:
    """Markdown has no pages, so a horizontal rule stands for each break."""
    return ("\n\n---\n\n".join(_blocks(page.blocks) for page in pages(document, progress)) + "\n").encode()


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", POWER.sub(lambda power: power[1].translate(_RAISED), text))


def _paragraph(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _escaped(text))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Paragraph(text, lead):
            return f"**{_escaped(lead)}** {_escaped(text)}" if lead else _paragraph(text)
        case Formula(tex):
            return f"$${tex}$$"
        case Table(header, rows, numeric):
            rule = ["---:" if right else ":---" for right in numeric]
            lines = [map(_escaped, header), rule, *(map(_escaped, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Blank(tex, unit):
            return f"${tex}$ = {_RULE} {_escaped(unit)}".rstrip()
        case Fields(labels, unit):
            return " ".join([*(f"{_escaped(label)} {_RULE}" for label in labels), _escaped(unit)]).rstrip()
        case Options(lines):
            return "\n".join(f"- {_paragraph(line)}" for line in lines)
        case Space(lines):
            return "\n\n".join(["&nbsp;"] * (lines // 2))  # an empty paragraph is about two lines high
        case Together(blocks):
            return _blocks(blocks)
        case Chart() | NewPage():
            return ""
