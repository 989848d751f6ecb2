"""What a network's raw outputs (N, K) mean, and how wrong they are. Losses are sums over points."""

from dataclasses import dataclass

import numpy as np

from animate.arrays import Floats
from animate.model.activations import sigmoid


@dataclass(frozen=True)
class Regression:
    """The one output is the number predicted. The loss is the squared error."""

    @property
    def outputs(self) -> int:
        return 1

    def read(self, outputs: Floats) -> Floats:
        """The predictions (N,)."""
        return outputs[..., 0]

    def loss(self, outputs: Floats, y: Floats) -> float:
        error = outputs[:, 0] - y
        return float(error.dot(error))

    def slope(self, outputs: Floats, y: Floats) -> Floats:
        """∂loss/∂outputs (N, K)."""
        return 2 * (outputs - y[:, None])


@dataclass(frozen=True)
class Classification:
    """The outputs are logits, and y is each point's class, counted from 0.

    Two classes need only one logit: the second class's, against 0 for the first.
    The loss is the cross-entropy: −log of the probability that was given to the right class.
    """

    classes: int

    @property
    def outputs(self) -> int:
        return 1 if self.classes == 2 else self.classes

    def read(self, outputs: Floats) -> Floats:
        """The probability of each class (N, C)."""
        if self.classes == 2:
            return sigmoid(outputs * (-1, 1))
        return np.exp(log_softmax(outputs))

    def decide(self, outputs: Floats) -> Floats:
        """The likeliest class (N,), in the form of y."""
        if self.classes == 2:
            return np.where(outputs[..., 0] > 0, 1.0, 0.0)
        return outputs.argmax(axis=-1).astype(np.float64)

    def loss(self, outputs: Floats, y: Floats) -> float:
        if self.classes == 2:
            towards_the_wrong_class = outputs[:, 0] * (1 - 2 * y)
            return float(np.logaddexp(0, towards_the_wrong_class).sum())
        return float(-log_softmax(outputs)[np.arange(len(y)), y.astype(int)].sum())

    def slope(self, outputs: Floats, y: Floats) -> Floats:
        """∂loss/∂outputs (N, K): each probability, less 1 for the right class."""
        if self.classes == 2:
            return sigmoid(outputs) - y[:, None]
        return self.read(outputs) - (y[:, None] == np.arange(self.classes))


Task = Regression | Classification


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)  # so that exp cannot overflow
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
