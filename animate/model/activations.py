"""Activation functions. Each slope stands beside its function."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats


class Activation(NamedTuple):
    value: Callable[[Floats], Floats]  # a = f(z)
    slope: Callable[[Floats, Floats], Floats]  # f'(z), from z and a


def sigmoid(z: Floats) -> Floats:
    # exp overflows past 709, and the sigmoid is zero to 300 places long before that.
    return 1 / (1 + np.exp(np.minimum(-z, 700)))


def _gelu_gate(z: Floats) -> Floats:
    """The usual tanh form of the normal distribution function."""
    return (1 + np.tanh(np.sqrt(2 / np.pi) * z * (1 + 0.044715 * z * z))) / 2


def _gelu_slope(z: Floats, a: Floats) -> Floats:
    gate = _gelu_gate(z)
    return gate + 2 * a * (1 - gate) * np.sqrt(2 / np.pi) * (1 + 3 * 0.044715 * z * z)


# What the built-in trainer offers.
ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda z, a: a * (1 - a)),
    "tanh": Activation(np.tanh, lambda z, a: 1 - a * a),
    "relu": Activation(lambda z: np.maximum(z, 0), lambda z, a: np.where(z > 0, 1.0, 0.0)),
    "leaky-relu": Activation(
        lambda z: np.maximum(z, 0.01 * z), lambda z, a: np.where(z > 0, 1, 0.01)
    ),
    "gelu": Activation(lambda z: z * _gelu_gate(z), _gelu_slope),
    "softplus": Activation(lambda z: np.logaddexp(0, z), lambda z, a: sigmoid(z)),
    "sine": Activation(np.sin, lambda z, a: np.cos(z)),
    "gaussian": Activation(lambda z: np.exp(-z * z), lambda z, a: -2 * z * a),
    "linear": Activation(lambda z: z, lambda z, a: np.ones(z.shape)),
}

# What a Layer may name: those, and others that users' own models are built from.
FUNCTIONS = {
    **ACTIVATIONS,
    "silu": Activation(lambda z: z * sigmoid(z), lambda z, a: a + sigmoid(z) * (1 - a)),
}
