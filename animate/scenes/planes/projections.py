"""Ways to lay rows of many numbers flat. Each takes rows (N, columns)."""

import numpy as np

from animate.arrays import Floats, Ints

_RIDGE = 0.003


def principal(values: Floats, count: int) -> tuple[Floats, float]:
    """The directions (columns, count) in which rows spread most, and their share of variance."""
    centred = values - values.mean(axis=0)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    directions = np.pad(directions[:, ::-1], ((0, 0), (0, count)))[:, :count]
    # A direction's sign is arbitrary. This one is the same on every machine.
    leading = directions[np.abs(directions).argmax(axis=0), range(count)]
    share = variances[::-1][:count].sum() / variances.sum() if variances.sum() > 0 else 1
    return directions * np.where(leading < 0, -1, 1), float(share)


def flat_inputs(inputs: Floats) -> Floats:
    """Across and up (N, 2), about their mean, as a picture has them. One input makes an arch."""
    centred = inputs - inputs.mean(axis=0)
    if inputs.shape[1] == 1:
        return np.column_stack([centred, centred.var() - centred**2])
    return centred if inputs.shape[1] == 2 else centred @ principal(inputs, 2)[0]


def turn_towards(flat: Floats, like: Floats) -> Floats:
    """The rotation or mirroring (2, 2) that makes flat rows look most like others."""
    left, _, right = np.linalg.svd(flat.T @ like)
    return left @ right


def following(layer: Floats, followed: Floats) -> Floats:
    """The weighted sum of a layer's columns that is nearest to the numbers followed."""
    centred = layer - layer.mean(axis=0)
    products = centred.T @ centred
    # The ridge keeps to directions in which the layer really spreads, beyond rounding errors.
    ridge = _RIDGE * np.trace(products) + 1e-12 * (layer * layer).sum() + 1e-200
    return centred @ np.linalg.solve(products + ridge * np.eye(len(products)), centred.T @ followed)


def correlated(a: Floats, b: Floats, least: float) -> bool:
    """Whether the correlation of two columns, either way, is at least so much."""
    return bool(abs((a - a.mean()) @ b) >= least * len(a) * a.std() * b.std())


def spokes(inputs: Floats, classes: Ints, count: int) -> Floats:
    """A direction for each class (count, 2), at equal angles, with y down.

    They go round as the classes do among the inputs, so that neighbours there stay neighbours.
    """
    across, up = (np.bincount(classes, each, count) for each in flat_inputs(inputs).T)
    wanted = np.arctan2(across, up)  # clockwise from the top
    even = 2 * np.pi * wanted.argsort().argsort() / count
    turn = np.angle(np.exp(1j * (wanted - even)).sum())
    half_step = np.pi / count  # turns by this keep the figure symmetric
    angles = even + half_step * np.round(turn / half_step)
    return np.column_stack([np.sin(angles), -np.cos(angles)])
