"""The smallest model that can be trained with the wrong label shift: one row of logits per token."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from objectives.core.logits import IGNORE, cross_entropy, log_softmax
from objectives.core.shift import shift_labels


class Fit(NamedTuple):
    training: list[float]  # mean loss on the labels it was given, before each step and after the last
    next_token: list[float]  # mean loss on the true next tokens, at the same moments


def fit_bigram(ids: Sequence[int], shift: int, steps: int = 60, rate: float = 4.0) -> Fit:
    """Gradient descent on the cross-entropy of labels shifted by `shift`, from equal logits.

    >>> fit = fit_bigram([0, 1, 0, 1, 0], shift=0)
    >>> fit.training[-1] < 0.01 < 5 < fit.next_token[-1]
    True
    """
    tokens = np.asarray(ids)
    labels, truth = shift_labels(tokens, shift), shift_labels(tokens, 1)
    scored = labels != IGNORE
    pairs = np.zeros((tokens.max() + 1,) * 2)  # (vocab, vocab)
    np.add.at(pairs, (tokens[scored], labels[scored]), 1)
    seen = pairs.sum(axis=1, keepdims=True)
    logits = np.zeros_like(pairs)
    fit = Fit([], [])
    for _ in range(steps + 1):
        fit.training.append(float(cross_entropy(logits[tokens], labels)))
        fit.next_token.append(float(cross_entropy(logits[tokens], truth)))
        # Each row steps by its own mean gradient, so rare tokens learn as fast as common ones.
        logits -= rate * (np.exp(log_softmax(logits)) * seen - pairs) / np.maximum(seen, 1)
    return fit
