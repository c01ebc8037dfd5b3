"""A training log, whose rows are steps and not tokens."""

import re

from objectives.scores.header import HEAD, words_of
from objectives.scores.numbers import is_number
from objectives.scores.record import Choices
from objectives.scores.tables.body import Body, counts_up
from objectives.worked.reading import InputError, quoted

_EVALUATED = re.compile(r"(eval|val|valid|validation|test) loss")
_TRAINING = re.compile(
    rf"\b(epochs?|lr|learning rate|grad norm|global step|wall time|train(ing)? loss|{_EVALUATED.pattern})$"
)
_STEP = re.compile(r"steps?|iter|iteration")


def refuse_training_log(body: Body, chosen: Choices) -> None:
    names = {column: words_of(body.labels[column]) for column in body.columns}
    if chosen.rows == "tokens" or body.having("token") or body.numbers_its_tokens:
        return
    losses = [column for column, name in names.items() if "loss" in name.split() or name == "value"]
    steps = [column for column, name in names.items() if _STEP.fullmatch(name)]
    if not any(map(_TRAINING.search, names.values())):
        if not (steps and losses) or body.having("count"):
            return
        if counts_up(body.cells(steps[0], HEAD)):
            options = {"tokens": "one token", "means": "a training step, with the mean loss of its batch"}
            if chosen.settle("rows", "is each step one token, or a step of training?", options) == "tokens":
                return
    if losses:
        raise InputError(
            "file",
            f"it is a training log: each row is a step, not a token, and the model changes between rows. "
            f"{_last_figure(body, [c for c in losses if _EVALUATED.search(names[c])] + losses)}"
            'To score a text, save each token\'s loss, with reduction="none".',
        )


def _last_figure(body: Body, columns: list[int]) -> str:
    for column in columns:
        if last := next(filter(is_number, reversed(body.cells(column))), ""):
            return (
                f"Its last {body.label(column)} is {quoted(last)[1:-1]}. That is already a mean, usually in nats, "
                "and then e to that power is the perplexity. "
            )
    return ""
