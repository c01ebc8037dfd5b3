"""Losses per word and per byte, which can be compared across tokenizers."""

import math

import numpy as np
from numpy.typing import ArrayLike

from objectives.core.loss import Floats, convert


def word_loss(mean: ArrayLike, tokens_per_word: float) -> Floats:
    """Mean loss per word: the surprises of a word's pieces add.

    >>> round(float(word_loss(3.2, 1.3)), 9)
    4.16
    """
    if not tokens_per_word > 0:
        raise ValueError(f"tokens_per_word is {tokens_per_word}; it must be above 0")
    return np.asarray(mean, dtype=float) * tokens_per_word


def bits_per_byte(total: ArrayLike, byte_count: float) -> Floats:
    """A text's total loss in nats, as bits for each of its UTF-8 bytes.

    >>> float(bits_per_byte(8 * math.log(2), 4))
    2.0
    """
    if not byte_count > 0:
        raise ValueError(f"byte_count is {byte_count}; it must be above 0")
    return convert(total, math.e, 2) / byte_count
