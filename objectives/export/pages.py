"""A document cut where it starts a fresh page."""

from collections.abc import Iterator
from typing import NamedTuple

from objectives.export.blocks import Block, Document, NewPage, Progress

PAPER_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN_MM = 22


class Page(NamedTuple):
    """What lies between one NewPage and the next. It may fill several sheets of paper."""

    label: str
    blocks: list[Block]


def pages(document: Document, progress: Progress) -> Iterator[Page]:
    """Each page that has something on it. Progress is told as the caller finishes with each."""
    found = [Page("", [])]
    for block in document.blocks:
        if isinstance(block, NewPage):
            found.append(Page(block.label, []))
        else:
            found[-1].blocks.append(block)
    filled = [page for page in found if page.blocks]
    for done, page in enumerate(filled, 1):
        yield page
        progress(done / len(filled))
