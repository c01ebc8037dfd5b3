"""Marking an answer, and naming the mistake behind a wrong one."""

from typing import NamedTuple

from objectives.cells import solve
from objectives.practice.answers import readings
from objectives.practice.problems import tolerance
from objectives.worked.display import show, with_unit
from objectives.worked.example import Step
from objectives.worked.question import Question
from objectives.worked.reading import InputError, quoted


class Mark(NamedTuple):
    right: bool
    message: str
    mistake: str = ""  # its name, where the answer is a known one
    title: str = ""


def _near(values: list[float], target: float, reach: float) -> bool:
    return any(value == target or abs(value - target) <= reach for value in values)


def mark(question: Question, text: str) -> Mark:
    """Raises InputError for an answer that cannot be read, which is then no attempt."""
    if isinstance(question.answer, str):
        return _mark_choice(question, text)
    values = readings(text)
    if _near(values, question.answer, question.tolerance):
        return Mark(True, f"The answer is {question.answer_text}.")
    for mistake in question.mistakes:
        value = float(mistake.value)
        # A wrong number copied to three decimals is still that mistake, however small it is.
        if _near(values, value, mistake.tolerance) or (round(value, 3) and round(value, 3) in values):
            return Mark(False, mistake.why, mistake.name, mistake.title)
    for result in solve(question.cell, question.inputs).results:
        if (
            result.name in ("total", "mean", "perplexity")
            and result.name != question.asked
            and result.value is not None
        ):
            value = float(result.value)
            if _near(values, value, tolerance(value, bool(result.unit))):
                return Mark(False, f"{show(value)} is the {result.label}, which is not what was asked for.")
    close = _near(values, question.answer, 5 * question.tolerance)
    advice = "It is close: keep more digits along the way." if close else "It matches no mistake that we know."
    return Mark(False, f"{show(values[0], 4)} is not the answer. {advice}")


def _mark_choice(question: Question, text: str) -> Mark:
    if text == question.answer:
        return Mark(True, question.why)
    for mistake in question.mistakes:
        if text == mistake.value:
            return Mark(False, mistake.why, mistake.name)
    raise InputError("answer", f"{quoted(text)} is not one of the options; choose one of them.")


def mark_step(step: Step, text: str) -> Mark:
    values, value = readings(text), float(step.value or 0)
    if _near(values, value, tolerance(value, bool(step.unit))):
        return Mark(True, f"This step gives {with_unit(value, step.unit)}.")
    return Mark(False, f"This step does not give {show(values[0], 4)}. Try it again, or show it.")
