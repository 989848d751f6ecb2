"""Starting weights. Each function fills in a network."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.model.network import Layer, Network
from animate.training.sampling import some_rows

_STEEPNESS = 3.0  # how much a unit's sum changes as it turns over
_FEW_UNITS, _TRIALS = 8, 50
_WALL_WEIGHT, _WALL_BIAS = 2.0, -4.0  # a wall stands two standard deviations from the centre


class Ground(NamedTuple):
    """What a network starts on."""

    x: Floats  # (N, D) as the network is given them
    y: Floats  # (N,)
    reach: float  # with one input, the share of the points over which each unit turns
    classes: bool  # y holds classes
    classic: bool
    around: bool  # the units are to stand around the points
    random: "np.random.RandomState"  # quoted, as naming it would import numpy.random


def normal(network: Network, ground: Ground) -> None:
    """Every parameter from N(0, 1), in the tutorial's order."""
    _draw(network, ground)
    if len(network.layers) > 2:  # else a deep network's sums would grow with every layer
        for weights, _, _ in network.layers[1:]:
            weights /= np.sqrt(len(weights))


def spread(network: Network, ground: Ground) -> None:
    """The first layer's units bend among the points. A unit bends where w·x + b = 0."""
    _draw(network, ground)
    first, *later = network.layers
    if not later:
        _start_line(first, ground)
        return
    if len(first.weights) == 1:
        _bend_at_quantiles(first, ground)
    elif ground.around:
        _bend_around_points(first, ground)
    elif len(first.biases) > _FEW_UNITS:
        _bend_through_points(first, ground)
    else:
        _bend_by_trial(first, ground)
    if ground.classic:
        return
    *inner, last = later
    signal = Network([first]).forward(ground.x[some_rows(len(ground.x), 500)]).prediction
    for layer in inner:
        # Each sum is made to vary by about 1 around 0, or the signal would fade layer by layer.
        layer.weights[:] /= (signal @ layer.weights).std(axis=0).mean() or 1
        layer.biases[:] = 0.3 * layer.biases - signal.mean(axis=0) @ layer.weights
        signal = Network([layer]).forward(signal).prediction
    # The output starts nearly flat, with no bumps to unlearn.
    last.weights[:] *= 0.1 / np.sqrt(len(last.weights))
    last.biases[:] *= 0.01
    if ground.classes:  # each is predicted somewhere, so that the first picture has a boundary
        last.biases[:] = -signal.mean(axis=0) @ last.weights


def equal(network: Network, ground: Ground) -> None:
    """All the units of a layer alike. They then get the same gradient, and stay alike."""
    for weights, biases, _ in network.layers:
        weights[:] = 1 / len(weights)
        biases[:] = 0


def bends(x: Floats, units: int, reach: float) -> tuple[Floats, Floats]:
    """Where each unit bends along one standardised input, and the size of its weight.

    Each turns over the share `reach` of the points: sharply where they crowd, gently in gaps.
    """
    shares = (np.arange(units) + 0.5) / units
    edges = np.clip([shares - reach / 2, shares, shares + reach / 2], 0, 1)
    # np.quantile gives the same, but its first call takes longer than all of this module.
    left, centres, right = np.interp(edges, np.linspace(0, 1, len(x)), np.sort(x))
    return centres, _STEEPNESS / np.clip(right - left, reach / 2, 2)


def _bend_at_quantiles(layer: Layer, ground: Ground) -> None:
    centres, sizes = bends(ground.x[:, 0], len(layer.biases), ground.reach)
    layer.weights[:] = np.copysign(2 if ground.classic else sizes, layer.weights)
    layer.biases[:] = -layer.weights[0] * centres


def _bend_through_points(layer: Layer, ground: Ground) -> None:
    """Each unit faces a random way, and its line passes through a random point."""
    layer.weights[:] *= _STEEPNESS / np.linalg.norm(layer.weights, axis=0)
    points = ground.x[ground.random.randint(len(ground.x), size=len(layer.biases))]
    layer.biases[:] = -(points.T * layer.weights).sum(axis=0)


def _bend_around_points(layer: Layer, ground: Ground) -> None:
    """The units are the walls of boxes around the points, each box turned a random way.

    Inside, a sigmoid curves upwards. So two opposite walls add up to a parabola, and a box to a
    round bowl.
    """
    inputs, units = layer.weights.shape
    pairs = units // 2
    boxes = []
    for first in range(0, pairs, inputs):
        at_right_angles, _ = np.linalg.qr(ground.random.randn(inputs, min(inputs, pairs - first)))
        boxes += [at_right_angles, -at_right_angles]
    layer.weights[:] = _WALL_WEIGHT * np.hstack(boxes)
    layer.biases[:] = _WALL_BIAS


def _bend_by_trial(layer: Layer, ground: Ground) -> None:
    """The most promising of many random layouts: from a poor one, a few units get stuck.

    A layout promises much if some weighted sum of its units is near y.
    """
    rows = some_rows(len(ground.x), 500)
    x, y = ground.x[rows], ground.y[rows, None]
    if ground.classes:
        y = 1.0 * (y == np.arange(y.max() + 1))
    trials = []
    for _ in range(_TRIALS):
        trial = Layer(ground.random.randn(*layer.weights.shape), layer.biases.copy(), "sigmoid")
        _bend_through_points(trial, ground)
        terms = np.column_stack([Network([trial]).forward(x).prediction, np.ones(len(x))])
        errors = terms @ np.linalg.lstsq(terms, y, rcond=0.01)[0] - y
        trials.append((np.sum(errors**2), trial))
    _, best = min(trials, key=lambda pair: pair[0])
    layer.weights[:], layer.biases[:] = best.weights, best.biases


def _start_line(layer: Layer, ground: Ground) -> None:
    """With no hidden layer there is nothing to spread. The start is plainly wrong, but in view."""
    layer.weights[:] *= 0.3 / np.linalg.norm(layer.weights, axis=0)
    layer.biases[:] = -ground.x.mean(axis=0) @ layer.weights
    if layer.weights.size == 1:
        # Beside the loss's valley, so that descent first drops into it and then follows it.
        x = ground.x[:, 0]
        rising = (x - x.mean()) @ ground.y >= 0
        layer.biases[:] += -1.3 if rising == (x.mean() > -1e-9) else 1.3


def _draw(network: Network, ground: Ground) -> None:
    for weights, biases, _ in network.layers:
        weights[:] = ground.random.randn(*weights.shape)
        biases[:] = ground.random.randn(*biases.shape)


INITIALIZERS: dict[str, Callable[[Network, Ground], None]] = {
    "normal": normal,
    "spread": spread,
    "equal": equal,
}
