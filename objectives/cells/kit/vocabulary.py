"""What the cells about guessing share: the baseline log V."""

import math

from objectives.cells.kit.cell import Cell
from objectives.worked.example import Result, Step


def baseline_result(cell: Cell, vocab: int) -> Result:
    return Result("baseline", "baseline, log V", cell.in_unit(math.log(vocab)), cell.unit, "LN({vocab})/LN({base})")


def baseline_step(cell: Cell, vocab: int, title: str = "Find the baseline", name: str = "baseline") -> Step:
    return cell.step(
        title,
        rf"\text{{{name}}} = -{cell.log} \frac{{1}}{{V}} = {cell.log} V",
        rf"\text{{{name}}} = {cell.log} {vocab}",
        cell.in_unit(math.log(vocab)),
        "V is the size of the vocabulary. Guessing gives every token 1/V, so every token is equally surprising.",
        cell.unit,
    )


def against_baseline(cell: Cell, mean: float, vocab: int) -> str:
    """Such as "beats guessing (1.386 nats) by 0.347"; `mean` is in nats."""
    baseline = math.log(vocab)
    guessing = f"guessing ({cell.loss_text(baseline)})"
    if math.isclose(mean, baseline, abs_tol=1e-12):
        return f"ties with {guessing}"
    return f"{'beats' if mean < baseline else 'is worse than'} {guessing} by {cell.loss_text(abs(baseline - mean))}"
