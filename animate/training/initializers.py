"""Starting weights. Each function fills in a network, given the inputs that it will see."""

from collections.abc import Callable

import numpy as np

from animate.arrays import Floats
from animate.model.network import Network


def normal(network: Network, x: Floats, random: np.random.RandomState, classic: bool) -> None:
    """Every parameter from N(0, 1), in the tutorial's order."""
    _draw(network, random)
    if len(network.layers) > 2:  # else a deep network's sums would grow with every layer
        for weights, _, _ in network.layers[1:]:
            weights /= np.sqrt(len(weights))


def spread(network: Network, x: Floats, random: np.random.RandomState, classic: bool) -> None:
    """The first layer's units bend at the quantiles of x. A unit bends where w·x + b = 0."""
    _draw(network, random)
    (weights, biases, _), *later = network.layers
    shares = (np.arange(len(biases)) + 0.5) / len(biases)
    left, centres, right = np.quantile(x, np.clip([shares - 0.1, shares, shares + 0.1], 0, 1))
    # Each unit turns over about a fifth of the points: sharply where they crowd, gently in gaps.
    weights[:] = np.copysign(2 if classic else 3 / np.clip(right - left, 0.1, 2), weights)
    biases[:] = -weights[0] * centres
    if not classic:
        for weights, biases, _ in later:
            weights /= np.sqrt(len(weights))
            biases *= 0.1
        later[-1].weights[:] *= 0.1  # the curve starts nearly flat, with no bumps to unlearn


def equal(network: Network, x: Floats, random: np.random.RandomState, classic: bool) -> None:
    """All the units of a layer alike. They then get the same gradient, and stay alike."""
    for weights, biases, _ in network.layers:
        weights[:] = 1 / len(weights)
        biases[:] = 0


def _draw(network: Network, random: np.random.RandomState) -> None:
    for weights, biases, _ in network.layers:
        weights[:] = random.randn(*weights.shape)
        biases[:] = random.randn(*biases.shape)


INITIALIZERS: dict[str, Callable[[Network, Floats, np.random.RandomState, bool], None]] = {
    "normal": normal,
    "spread": spread,
    "equal": equal,
}
