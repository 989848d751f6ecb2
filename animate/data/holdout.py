"""Points that are kept out of training, to test the fit on."""

from dataclasses import replace

import numpy as np

from animate.arrays import Ints
from animate.errors import AnimateError
from animate.model.data import Data


def hold_out(data: Data, share: float, seed: int) -> Data:
    """Hold out this share of the rows. Each class gives its own share, and keeps a row."""
    if not share:
        return data
    rows = len(data.y)
    count = max(1, round(share * rows))
    fewest = 2 if data.classes is None else len(data.classes)
    if rows - count < fewest:
        needed = "two" if data.classes is None else "one for each class"
        raise AnimateError(
            f"--holdout {share:g} leaves fewer than {needed} of the {rows} points to train on. "
            "Lower it."
        )
    # A stream of its own, so that holding points out changes neither the data nor the weights.
    turns = np.random.default_rng([seed, 1]).permutation(rows)
    held = turns < count
    if data.classes is not None:
        positions = data.y.astype(np.int64)
        for position, quota in enumerate(_quotas(np.bincount(positions), count)):
            members = np.flatnonzero(positions == position)
            held[members] = turns[members].argsort().argsort() < quota
    return replace(
        data, x=data.x[~held], y=data.y[~held], holdout_x=data.x[held], holdout_y=data.y[held]
    )


def _quotas(sizes: Ints, count: int) -> Ints:
    """`count` rows, shared among the classes by their sizes."""
    due = sizes * count / sizes.sum()
    quotas = due.astype(np.int64)
    while quotas.sum() < count:
        quotas[np.where(quotas < sizes - 1, due - quotas, -np.inf).argmax()] += 1
    return quotas
