"""A problem from a cell and a seed. The same pair gives the same problem in every release."""

import math
from itertools import combinations

from objectives.cells import find
from objectives.cells.kit.asking import Ask
from objectives.cells.kit.draw import Draw
from objectives.core.stream import Stream
from objectives.worked.display import DECIMALS
from objectives.worked.question import Question, WrongAnswer

_MOST_REDRAWS = 200


def tolerance(value: float, is_loss: bool) -> float:
    """How far off an answer can be through rounding along the way, to about two decimals in a loss.

    An error in a loss becomes a relative error in a perplexity or a probability.

    >>> tolerance(0.76753, is_loss=True), tolerance(5, is_loss=False)
    (0.006, 0.03)
    """
    size = abs(value)
    return float(f"{min(max(0.006, 0.002 * size) if is_loss else max(0.0006, 0.006 * size), 0.05 * size):.3g}")


def question_from(ask: Ask, form: str, seed: int | None) -> Question:
    def allowed(value: float) -> float:
        return 0.001 if ask.counted else tolerance(value, bool(ask.unit))

    values = [float(slip.value or 0) for slip in ask.mistakes]
    wrong = [
        WrongAnswer(slip.name, slip.title, value, allowed(value), slip.why)
        for slip, value in zip(ask.mistakes, values, strict=True)
    ]
    wrong += [WrongAnswer(option.name, "", option.text, 0, option.why) for option in ask.options]
    options = [str(ask.answer), *(option.text for option in ask.options)] * bool(ask.options)
    return Question(
        cell=ask.cell.id,
        title=ask.cell.title,
        form=form,
        seed=seed,
        prompt=ask.prompt,
        inputs=ask.cell.spelled(),
        asked=ask.asked,
        answer=ask.answer,
        unit=ask.unit,
        decimals=ask.cell.decimals,
        tolerance=0 if isinstance(ask.answer, str) else allowed(ask.answer),
        mistakes=tuple(wrong),
        choices=tuple(Stream(f"options {ask.cell.id} {form} {seed}").shuffled(options)),
        hint=ask.hint,
        steps=tuple(ask.steps),
        why=ask.why,
    )


def is_clear(question: Question) -> bool:
    """Whether the right answer and every mistake can all be told apart."""
    if isinstance(question.answer, str):
        return len(set(question.choices)) == len(question.choices)
    marks = [
        (question.answer, question.tolerance),
        *((float(each.value), each.tolerance) for each in question.mistakes),
    ]
    return all(
        math.isfinite(a - b) and abs(a - b) > 2 * max(reach_a, reach_b, question.tolerance)
        for (a, reach_a), (b, reach_b) in combinations(marks, 2)
    )


def pose(cell: str, seed: int, base: float = math.e, decimals: int = DECIMALS) -> Question:
    """Seeds take the cell's forms in turn. A draw that is not clear is drawn again from the same stream."""
    kind = find(cell)
    form = kind.forms()[seed % len(kind.forms())]
    template = kind(kind.complete({"base": base}), decimals)
    draw = Draw(f"{cell} {form} {seed}")
    for _ in range(_MOST_REDRAWS):
        question = question_from(getattr(template, f"pose_{form}")(draw), form, seed)
        if is_clear(question):
            return question
    raise RuntimeError(f"the form {form} of {cell} gives no clear problem")
