"""Choosing the moments at which a curve has visibly moved."""

import heapq

import numpy as np
from numpy.typing import ArrayLike

from animate.arrays import Floats

# Time has a small say, so that a long quiet end is passed in several steps and not in one.
_TIME_SHARE = 0.2


def distance(a: Floats, b: Floats) -> float:
    """How far a curve has moved: the root mean square over the grid."""
    return float(np.sqrt(np.mean((a - b) ** 2)))


def spread(travelled: ArrayLike, iterations: ArrayLike, count: int) -> list[int]:
    """The positions of `count` moments, the ends among them, at about even steps along the path.

    Moments are dropped one by one, always the one whose loss leaves the smallest gap.
    """
    progress = ((1 - _TIME_SHARE) * _shares(travelled) + _TIME_SHARE * _shares(iterations)).tolist()
    last = len(progress) - 1
    before, after = list(range(-1, last)), list(range(1, last + 2))
    kept = set(range(last + 1))
    gaps = [(progress[at + 1] - progress[at - 1], at) for at in range(1, last)]
    heapq.heapify(gaps)
    while len(kept) > count:
        known, at = heapq.heappop(gaps)
        gap = progress[after[at]] - progress[before[at]]
        if gap > known:  # a neighbour has gone since
            heapq.heappush(gaps, (gap, at))
        else:
            kept.remove(at)
            after[before[at]], before[after[at]] = after[at], before[at]
    return sorted(kept)


def _shares(values: ArrayLike) -> Floats:
    array = np.asarray(values, np.float64)
    return (array - array[0]) / (array[-1] - array[0] or 1)
