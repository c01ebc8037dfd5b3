"""What a network with random logits scores, averaged over all such networks."""

import math
from functools import lru_cache

import numpy as np

from objectives.core.loss import Floats

_STEP = 0.25
_LOG_T = np.arange(-48, 32, _STEP)
_Z = np.arange(-9, 12, 0.1)  # a standard normal, reaching further up because e^(spread × z) weighs that side
_WEIGHTS = np.exp(-(_Z**2) / 2) / np.exp(-(_Z**2) / 2).sum()


@lru_cache(maxsize=128)
def _log_factors(spread: float) -> Floats:
    """The log of one logit's expected factor, for each t."""
    short_of_1 = -np.expm1(-np.exp(_LOG_T[:, None] + spread * _Z)) @ _WEIGHTS
    with np.errstate(divide="ignore"):
        return np.log1p(-np.minimum(short_of_1, 1))


def random_logits_loss(vocab: int, spread: float) -> float:
    """The expected surprise in nats, for `vocab` independent normal logits with this standard deviation, up to 3.

    The right token's logit averages 0, which leaves the expected log of S, the softmax's sum. That is one
    integral, because ln S = ∫ (e^−t − e^−tS) / t dt, and e^−tS is a product of one factor for each logit.

    >>> round(random_logits_loss(4, 3), 2)
    3.37
    """
    if vocab == 1 or not spread:
        return math.log(vocab)
    product = np.exp(vocab * _log_factors(spread))
    return float((np.exp(-np.exp(_LOG_T)) - product).sum() * _STEP)
