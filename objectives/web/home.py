"""The home page: both matrices as a map."""

from collections.abc import Callable
from functools import cache
from html import escape

from objectives.cells import CELLS, MATRICES
from objectives.cells.kit.cell import Cell
from objectives.worked.markup import tag
from objectives.worked.mathml import mathml

_ABOUT = {
    1: "Causal, masked and span objectives are one sum over different positions.",
    2: "Next-token prediction up close, with the cases that trip up real training code.",
}


def _card(cell: type[Cell]) -> str:
    inner = (
        tag("span", cell.letter, class_="letter") + tag("strong", escape(cell.title)) + tag("span", escape(cell.lesson))
    )
    return tag("a", inner, href=cell.id, data_page="", class_="card")


def matrices_html(card: Callable[[type[Cell]], str] = _card) -> str:
    def matrix(number: int, name: str) -> str:
        cards = tag("div", (card(cell) for cell in CELLS.values() if cell.matrix == number), class_="matrix")
        return tag("section", tag("h2", f"Matrix {number} · {name}") + tag("p", _ABOUT[number], class_="aside") + cards)

    return tag("div", (matrix(*item) for item in MATRICES.items()), class_="pair")


@cache
def home_html() -> str:
    first = next(iter(CELLS.values()))
    words = [
        tag("h1", "Objectives Lab"),
        tag(
            "p",
            "A language model is scored by how surprised it is by the right token. "
            "Each cell below is one worked example: type your own sentence, drag a slider, and watch the score follow.",
        ),
        tag("a", f"Start here: {escape(first.title.lower())} →", href=first.id, data_page="", class_="button primary"),
    ]
    formula = [
        tag("div", mathml(r"\text{total} = -\sum_t \log P(x_t \mid x_1 \ldots x_{t-1})")),
        tag(
            "p",
            "The causal objective. P is the probability the model gives token xₜ after reading those before it.",
            class_="aside",
        ),
    ]
    return tag("header", tag("div", words) + tag("div", formula, class_="emblem"), class_="hero") + matrices_html()
