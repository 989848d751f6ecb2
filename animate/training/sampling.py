"""A large table is sampled wherever an estimate will do."""

import numpy as np

from animate.arrays import Ints


def some_rows(rows: int, most: int) -> Ints:
    """The positions of all the rows, or of a fair sample that is the same every time."""
    if rows <= most:
        return np.arange(rows)
    return np.random.default_rng(0).choice(rows, most, replace=False)
