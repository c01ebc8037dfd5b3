"""From logits to a loss, the way training code does it: no probability is ever formed or clipped."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from objectives.core.loss import Floats, mean_loss, total_loss

IGNORE = -100
"""The label that marks a position as not scored, as in PyTorch."""


def log_softmax(logits: ArrayLike) -> Floats:
    """Log-probabilities along the last axis.

    >>> log_softmax([-1000, 0, 0]).round(2).tolist()
    [-1000.69, -0.69, -0.69]
    """
    logits = np.asarray(logits, dtype=float)
    with np.errstate(invalid="ignore"):  # a row of −∞ alone is NaN, as in PyTorch
        centred = logits - logits.max(axis=-1, keepdims=True)  # keeps exp from overflowing
    return centred - np.log(np.exp(centred).sum(axis=-1, keepdims=True))


def cross_entropy(
    logits: ArrayLike,  # (..., vocab)
    labels: ArrayLike,  # (...)
    ignore_index: int = IGNORE,
    reduction: Literal["mean", "sum", "none"] = "mean",
) -> Floats:
    """Surprise of each label in nats, over the labels that are not `ignore_index`.

    The vocabulary is the last axis. With every label ignored the mean is NaN, as in PyTorch.

    >>> round(float(cross_entropy([[0, 0], [5, 1]], [1, IGNORE])), 4)
    0.6931
    """
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f"reduction is {reduction!r}; use 'mean', 'sum' or 'none'")
    log_p, labels = log_softmax(logits), np.asarray(labels)
    if labels.shape != log_p.shape[:-1]:
        raise ValueError(f"labels has shape {labels.shape}; these logits need {log_p.shape[:-1]}")
    scored = labels != ignore_index
    vocab = log_p.shape[-1]
    stray = labels[scored & ((labels < 0) | (labels >= vocab) | (labels % 1 != 0))]
    if stray.size:
        raise ValueError(f"labels contains {stray[0]}; use 0 to {vocab - 1}, or {ignore_index} to ignore one")
    targets = np.where(scored, labels, 0).astype(int)[..., None]
    losses = np.where(scored, 0.0 - np.take_along_axis(log_p, targets, axis=-1)[..., 0], 0.0)
    if reduction == "none":
        return losses
    return mean_loss(losses, scored) if reduction == "mean" else total_loss(losses, scored)


def logit_gradient(logits: ArrayLike, label: int) -> Floats:
    """Gradient of one position's surprise on its logits: softmax minus one-hot, so within ±1.

    >>> logit_gradient([-1000, 0, 0], 0).tolist()
    [-1.0, 0.5, 0.5]
    """
    gradient = np.exp(log_softmax(logits))
    if gradient.ndim != 1:
        raise ValueError(f"logits has shape {gradient.shape}; give the logits of one position")
    if not 0 <= label < len(gradient):
        raise ValueError(f"label is {label}; use 0 to {len(gradient) - 1}")
    gradient[label] -= 1
    return gradient
