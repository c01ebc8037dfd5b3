"""What one position's logits say about a token: its surprise, its rank, and the likelier guesses."""

import numpy as np
from numpy.typing import ArrayLike


class Prediction:
    """One row of logits. It stays in the model's own precision, since a vocabulary is large.

    >>> prediction = Prediction(np.log([0.1, 0.6, 0.3]))
    >>> round(prediction.surprise(2), 4), prediction.rank(2), prediction.top(2)
    (1.204, 2, [1, 2])
    """

    def __init__(self, logits: ArrayLike) -> None:
        self.logits = np.asarray(logits)  # (vocab,)
        peak = self.logits.max()
        self._log_total = float(peak) + float(np.log(np.exp(self.logits - peak).sum()))

    def surprise(self, token: int) -> float:
        """In nats."""
        return max(self._log_total - float(self.logits[token]), 0.0)

    def rank(self, token: int) -> int:
        """1 for the likeliest token."""
        return 1 + int(np.count_nonzero(self.logits > self.logits[token]))

    def top(self, count: int) -> list[int]:
        """The likeliest tokens, in order. A few passes of argmax beat a partial sort of the vocabulary."""
        rest, found = self.logits.copy(), []
        for _ in range(min(count, len(rest))):
            found.append(int(rest.argmax()))
            rest[found[-1]] = -np.inf
        return found
