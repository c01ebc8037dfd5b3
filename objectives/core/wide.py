"""Numbers past a double's range, such as the perplexity e^800 or the probability 10^−400."""

import math
import sys
from collections.abc import Iterable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import lru_cache, reduce

from objectives.core.loss import perplexity

Wide = float | Decimal
WIDE = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])


def narrow(value: Decimal) -> Wide:
    """A float where one can hold the value at full precision."""
    number = float(value)
    return number if not value.is_finite() or not value or 2.3e-308 < abs(number) < math.inf else value


@lru_cache(maxsize=4096)
def wide_exp(nats: float) -> Wide:
    """e^nats, as a Decimal where a float would overflow or underflow.

    >>> f"{wide_exp(800):.2e}"
    '2.73e+347'
    """
    if abs(nats) < 700 or not math.isfinite(nats):
        return float(perplexity(nats))
    return narrow(WIDE.exp(Decimal(nats)))


def wide_log(value: Wide, base: float) -> float:
    """A logarithm in decimal arithmetic, which shares nothing with `surprise` and so can check it.

    >>> wide_log(Decimal("1e-400"), 10)
    -400.0
    """
    return float(WIDE.divide(WIDE.ln(Decimal(value)), WIDE.ln(Decimal(base))))


def wide_product(factors: Iterable[float]) -> Decimal:
    """The product of the numbers as they are written, with no logarithm and no underflow.

    >>> wide_product([1e-200, 1e-200])
    Decimal('1E-400')
    """
    # A subnormal double is visibly not the number it is written as: 5e-324 is 4.94e-324.
    written = (Decimal(repr(p) if p > sys.float_info.min else p) for p in map(float, factors))
    return reduce(WIDE.multiply, written, Decimal(1))
