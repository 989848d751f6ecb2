"""A network's weights over the course of its training, each state as one long vector."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from animate.arrays import Floats, Ints
from animate.model.data import Data
from animate.model.network import Gradient, Layer, Network

_BLOCK = 50_000  # sums worked out at once: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Architecture:
    """A parameter vector holds each layer's weights, row by row, and then its biases."""

    sizes: tuple[int, ...]  # the inputs, each hidden layer's units, and the outputs
    activations: tuple[str, ...]  # one for each layer, the last included

    @classmethod
    def plain(cls, inputs: int, hidden: tuple[int, ...], outputs: int, activation: str) -> Self:
        """One activation for all the hidden layers, and linear outputs."""
        return cls((inputs, *hidden, outputs), (activation,) * len(hidden) + ("linear",))

    @property
    def count(self) -> int:
        """The length of a parameter vector."""
        return sum((inputs + 1) * outputs for inputs, outputs in pairwise(self.sizes))

    def network(self, parameters: Floats) -> Network:
        """Its layers are views of the vector, so they follow when that is changed in place."""
        layers, start = [], 0
        for (inputs, outputs), activation in zip(pairwise(self.sizes), self.activations):
            middle = start + inputs * outputs
            weights = parameters[start:middle].reshape(inputs, outputs)
            layers.append(Layer(weights, parameters[middle : middle + outputs], activation))
            start = middle + outputs
        return Network(tuple(layers))


def flatten(layers: Iterable[Layer | Gradient]) -> Floats:
    """Layers, or their gradients, as one vector."""
    parts = []
    for layer in layers:
        parts += [layer.weights.ravel(), layer.biases]
    return np.concatenate(parts)


@dataclass(frozen=True, eq=False)
class Scaling:
    """Between the data's units and those that a network was trained in: (value − mean) / spread."""

    x_mean: Floats  # (D,) of log10 x, for a logged input
    x_spread: Floats  # (D,)
    y_mean: float = 0.0
    y_spread: float = 1.0
    logged: tuple[int, ...] = ()  # the positions of the inputs whose log10 is taken first

    @classmethod
    def none(cls, inputs: int) -> Self:
        return cls(np.zeros(inputs), np.ones(inputs))

    @classmethod
    def standardising(cls, data: Data) -> Self:
        """To a mean of 0 and a standard deviation of 1, for each input and any number predicted."""
        logged = tuple(at for at, each in enumerate(data.inputs) if each.scale == "log")
        x, y = _with_logs(data.x, logged), data.y
        x_spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1.0)
        if data.classes is not None:
            return cls(x.mean(axis=0), x_spread, logged=logged)
        flat = np.ptp(y) <= 1e-13 * np.abs(y).max()
        y_spread = (0.1 * abs(y[0]) or 1) if flat else y.std()
        return cls(x.mean(axis=0), x_spread, float(y.mean()), float(y_spread), logged)

    def x(self, x: Floats) -> Floats:
        """Points (N, D) as the network is given them."""
        return (_with_logs(x, self.logged) - self.x_mean) / self.x_spread

    def y(self, y: Floats) -> Floats:
        """Targets as the network is given them."""
        return (y - self.y_mean) / self.y_spread

    def restore(self, outputs: Floats) -> Floats:
        """The network's outputs in the data's units."""
        return self.y_mean + self.y_spread * outputs

    def outputs(self, trained: Network, x: Floats) -> Floats:
        """The raw outputs (N, K) at any number of points (N, D), all in the data's units."""
        rows = max(256, _BLOCK // max(len(layer.biases) for layer in trained.layers))
        blocks = [x[start : start + rows] for start in range(0, max(len(x), 1), rows)]
        outputs = [trained.forward(self.x(block)).prediction for block in blocks]
        return self.restore(np.concatenate(outputs))

    def fold(self, trained: Network) -> Network:
        """The same network, acting on the data's units (on log10 x, for a logged input)."""
        layers = list(trained.layers)
        weights = layers[0].weights / self.x_spread[:, None]
        layers[0] = Layer(weights, layers[0].biases - self.x_mean @ weights, layers[0].activation)
        last = layers[-1]
        layers[-1] = Layer(self.y_spread * last.weights, self.restore(last.biases), last.activation)
        return Network(tuple(layers))


def _with_logs(x: Floats, logged: tuple[int, ...]) -> Floats:
    if not logged:
        return x
    x = x.copy()
    x[:, logged] = np.log10(x[:, logged])
    return x


@dataclass(frozen=True, eq=False)
class History:
    """The parameters as they were trained, at every iteration shown and perhaps at others."""

    architecture: Architecture
    scaling: Scaling
    iterations: Ints  # (J,)
    parameters: Floats  # (J, P)
    # A user's model may have a logit for each of two classes. `parameters` then has their
    # difference, and this has the first one's weights and then its bias (J, H + 1).
    baseline: Floats | None = None

    def network(self, iteration: int) -> Network:
        """As it was trained, at the latest iteration kept that is not after this one."""
        return self.architecture.network(self.parameters[latest(self.iterations, iteration)])

    def layers(self, iteration: int) -> list[tuple[Floats, Floats]]:
        """Copies of each layer's weights and biases, acting on the data's own units."""
        network = self.scaling.fold(self.network(iteration))
        layers = [(layer.weights.copy(), layer.biases.copy()) for layer in network.layers]
        if self.baseline is not None:
            first = self.baseline[latest(self.iterations, iteration), :, None]
            both = np.hstack([first, first + np.vstack(layers[-1])])
            layers[-1] = both[:-1], both[-1]
        return layers


def latest(iterations: Ints, iteration: int) -> int:
    """The position of the last of `iterations` that is not after `iteration`, or else 0."""
    return max(0, int(iterations.searchsorted(iteration, "right")) - 1)
