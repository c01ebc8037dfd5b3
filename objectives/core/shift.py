"""Lining up a causal model's outputs with the tokens they predict."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from objectives.core.logits import IGNORE


def shift_labels(ids: ArrayLike, shift: int = 1, ignore_index: int = IGNORE) -> NDArray[np.int64]:
    """The label for each position: the id `shift` places later, or `ignore_index` past the end.

    >>> shift_labels([7, 8, 9]).tolist()
    [8, 9, -100]
    """
    if shift < 0:
        raise ValueError(f"shift is {shift}; it must be 0 or more")
    ids = np.asarray(ids, dtype=np.int64)  # (..., length)
    labels = np.full_like(ids, ignore_index)
    later = ids[..., shift:]
    labels[..., : later.shape[-1]] = later
    return labels
