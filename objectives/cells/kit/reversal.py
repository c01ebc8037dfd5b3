"""The slips of working backward, from a result to the input that gave it."""

import math

from objectives.cells.kit.cell import Cell
from objectives.worked.display import base_name
from objectives.worked.example import Mistake


def _mistake(cell: Cell, name: str, title: str, value: float, why: str) -> Mistake:
    return Mistake(name, title, "", value, f"{cell.show(value)} {why}")


def undone_wrongly(cell: Cell, exponent: float) -> list[Mistake]:
    """For an answer that is base^exponent."""
    other = 2 if cell.base == math.e else math.e
    base = f"uses base {base_name(other)}. The loss is in {cell.unit}, so the base is {base_name(cell.base)}."
    sign = "has the wrong sign in the exponent, which gives 1 over the answer."
    return [
        _mistake(cell, "mismatched-base", f"Raised {base_name(other)} to {cell.unit}", other**exponent, base),
        _mistake(cell, "dropped-minus", "Got the sign wrong", cell.base**-exponent, sign),
    ]


def mean_for_total(cell: Cell, perplexity: float, known_p: float) -> Mistake:
    why = "treats the mean as if it were the total. Two tokens are scored, so the total is twice the mean."
    return _mistake(cell, "exponentiated-total", "Took the mean for the total", 1 / (perplexity * known_p), why)


def averaged_perplexities(cell: Cell, perplexity: float, known_p: float) -> list[Mistake]:
    rest = 2 * perplexity - 1 / known_p
    why = "makes the plain average of the two 1/p equal the perplexity. It is their geometric mean that must."
    return [_mistake(cell, "averaged-perplexities", "Averaged the perplexities", 1 / rest, why)] if rest > 0 else []


def averaged_p(cell: Cell, perplexity: float, known_p: float) -> list[Mistake]:
    value = 2 / perplexity - known_p
    why = "makes the average probability 1 over the perplexity. Average the logs, not the probabilities."
    return [_mistake(cell, "averaged-p", "Averaged p before the log", value, why)] if value > 1e-9 else []


def ratio_of_perplexities(cell: Cell, token: float, word: float) -> Mistake:
    why = "divides one perplexity by the other. It is the losses that are in this ratio, so take logs first."
    return _mistake(cell, "multiplied-perplexity", "Divided the perplexities", word / token, why)


def masks_only(cell: Cell, masked: float, kept: float, chosen: int) -> list[Mistake]:
    return [
        _mistake(
            cell,
            "scored-only-mask",
            "Scored only [MASK]",
            masked,
            "counts only the [MASK] positions. The replaced and kept ones are scored too.",
        ),
        _mistake(
            cell,
            "left-out-kept",
            "Left out the kept tokens",
            chosen - kept,
            "leaves out the kept tokens. They were selected, so they are scored.",
        ),
    ]


def misshifted(cell: Cell, pairs: int) -> list[Mistake]:
    return [
        _mistake(
            cell, "no-shift", "No shift", pairs, "assumes every position has a label. The last one has no next token."
        ),
        _mistake(
            cell,
            "shifted-twice",
            "Shifted twice",
            pairs + 2,
            "assumes two positions are lost. One shift loses one pair.",
        ),
    ]
