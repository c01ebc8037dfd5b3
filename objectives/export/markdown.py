"""A document as Markdown, with pipe tables and mathematics between dollar signs."""

import re
from collections.abc import Iterable, Sequence

from objectives.export.blocks import POWER, Block, Formula, Heading, Paragraph, Table
from objectives.export.document import document
from objectives.worked.example import Example

# Markup anywhere; then what some readers turn into a dash, an ellipsis, an emoji or a link.
_MARKUP = re.compile(r"""[\\`*_\[\]<>|$#&~^@{}"]|(?<!\w)'|'(?!\w)|(?<=-)-|(?<=\.)\.|:(?=\S)|(?<=www)\.""")
_LIST_MARKER = re.compile(r"^(\w*)([-+.):])(?= )")
_RAISED = str.maketrans("−0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def render(examples: Sequence[Example]) -> bytes:
    return write(document(examples))


def write(blocks: Iterable[Block]) -> bytes:
    return ("\n\n".join(map(_block, blocks)) + "\n").encode()


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", POWER.sub(lambda power: power[1].translate(_RAISED), text))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escaped(text)}"
        case Paragraph(text, lead):
            return f"**{_escaped(lead)}** {_escaped(text)}" if lead else _LIST_MARKER.sub(r"\1\\\2", _escaped(text))
        case Formula(tex):
            return f"$${tex}$$"
        case Table(header, rows, numeric):
            rule = ["---:" if right else ":---" for right in numeric]
            lines = [map(_escaped, header), rule, *(map(_escaped, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
