"""A model's outputs at the probes: what a Run keeps when it cannot keep the weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from animate.arrays import Floats
from animate.model.history import Scaling
from animate.model.network import Network


class Sample(NamedTuple):
    """One state at R points. With a known last hidden layer, outputs = hidden · weights + bias."""

    outputs: Floats  # (R, K)
    hidden: Floats | None = None  # (R, H), or only the grid's rows of that
    weights: Floats | None = None  # (H, K)
    bias: Floats | None = None  # (K,)

    @classmethod
    def of(cls, trained: Network, scaling: Scaling, x: Floats) -> Self:
        """A network at the points x (R, D), in the data's units."""
        trace, last = trained.forward(scaling.x(x)), trained.layers[-1]
        outputs = scaling.restore(trace.prediction)
        if len(trained.layers) == 1 or last.activation != "linear":
            return cls(outputs)
        weights, bias = scaling.y_spread * last.weights, scaling.restore(last.biases)
        return cls(outputs, trace.inputs[-1], weights, bias)


@dataclass(frozen=True, eq=False)
class Samples:
    """A Sample at `Probes.all` for each of the S iterations shown."""

    outputs: Floats  # (S, R, K)
    hidden: Floats | None = None  # (S, R, H), at the model's own precision
    weights: Floats | None = None  # (S, H, K)
    bias: Floats | None = None  # (S, K)

    @classmethod
    def stack(cls, samples: Sequence[Sample]) -> Self:
        """The hidden layer is kept only if every state has one, and of the same width."""
        outputs, hidden, weights, bias = zip(*samples)
        shapes = {None if each is None else each.shape for each in hidden}
        if len(shapes) > 1 or None in shapes:
            return cls(np.array(outputs))
        return cls(np.array(outputs), np.array(hidden), np.array(weights), np.array(bias))

    def __getitem__(self, position: int) -> Sample:
        if self.hidden is None or self.weights is None or self.bias is None:
            return Sample(self.outputs[position])
        hidden = self.hidden[position].astype(np.float64, copy=False)
        return Sample(self.outputs[position], hidden, self.weights[position], self.bias[position])
