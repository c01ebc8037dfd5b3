"""Flashcards as a text file that Anki imports."""

import csv
import io
from collections.abc import Iterable
from html import escape

from objectives.worked.question import Card


def deck(cards: Iterable[tuple[str, Card]]) -> bytes:
    """Each card comes with its tag."""
    text = io.StringIO()
    text.write("#separator:Tab\n#html:true\n#deck:Objectives Lab\n#tags column:3\n")
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for tag, card in cards:
        formula = rf"<br>\({escape(card.formula)}\)" if card.formula else ""
        writer.writerow([escape(card.front, quote=False), escape(card.back, quote=False) + formula, tag])
    return text.getvalue().encode()
