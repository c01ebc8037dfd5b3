"""Seeded draws that stay the same in every release.

Python promises the sequence of `random.Random.random`, and NumPy the raw output of PCG64. Neither
promises its other methods, so everything here is built on those two alone.
"""

import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from objectives.core.loss import Floats

T = TypeVar("T")


class Stream:
    """A source of draws, fixed by its seed."""

    def __init__(self, seed: int | str) -> None:
        self._source = random.Random()
        self._source.seed(seed if isinstance(seed, str) else int(seed), version=2)  # it refuses NumPy's integers

    def uniform(self) -> float:
        return self._source.random()

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.uniform() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.uniform())


def normals(count: int, seed: int) -> Floats:
    """Standard normal draws, by the Box–Muller transform."""
    raw = np.random.PCG64(seed).random_raw(2 * count)
    uniform = ((raw >> np.uint64(11)) + 0.5) / 2.0**53
    return np.sqrt(-2 * np.log(uniform[::2])) * np.cos(2 * np.pi * uniform[1::2])
