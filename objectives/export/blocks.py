"""The pieces a document is made of, in no particular format.

Every `str` is plain text that may hold a user's tokens, so a writer escapes it.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from objectives.worked.example import Tex

POWER = re.compile(r"(?<=\d × 10)\^(−?\d+)")
"""The exponent of a shown number such as 2.73 × 10^347, for writers that can raise it."""


class Heading(NamedTuple):
    text: str
    level: int  # 1 starts an example, 2 a part of it


class Paragraph(NamedTuple):
    text: str
    lead: str = ""  # opening words, set in bold


class Formula(NamedTuple):
    tex: Tex


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[bool]  # for each column; numbers align right

    def columns(self) -> list[tuple[str, ...]]:
        """Each column's cells, with its header first."""
        return list(zip(self.header, *self.rows, strict=True))


Block = Heading | Paragraph | Formula | Table


def width(text: str) -> int:
    """How many places the text takes in a fixed-width font.

    >>> width("cat"), width("猫")
    (3, 2)
    """
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)
