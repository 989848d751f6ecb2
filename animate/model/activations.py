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


def _leaky(leak: float) -> Activation:
    return Activation(lambda z: np.maximum(z, leak * z), lambda z, a: np.where(z > 0, 1, leak))


def _elu(scale: float, depth: float) -> Activation:
    return Activation(
        lambda z: scale * np.where(z > 0, z, depth * np.expm1(np.minimum(z, 0))),
        lambda z, a: np.where(z > 0, scale, a + scale * depth),
    )


def _normal_density(z: Floats) -> Floats:
    return np.exp(-z * z / 2) / np.sqrt(2 * np.pi)


def _normal_share(z: Floats) -> Floats:
    """The normal distribution function, to 7 places (Abramowitz and Stegun, 26.2.17)."""
    series = (1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.319381530, 0)
    tail = _normal_density(z) * np.polyval(series, 1 / (1 + 0.2316419 * np.abs(z)))
    return np.where(z > 0, 1 - tail, tail)


def _mish_gate(z: Floats) -> Floats:
    return np.tanh(np.logaddexp(0, z))


# What a Layer may name: those, and others that users' own models are built from.
FUNCTIONS = {
    **ACTIVATIONS,
    "silu": Activation(lambda z: z * sigmoid(z), lambda z, a: a + sigmoid(z) * (1 - a)),
    "elu": _elu(1, 1),
    "selu": _elu(1.0507009873554805, 1.6732632423543772),
    "exact-gelu": Activation(
        lambda z: z * _normal_share(z), lambda z, a: _normal_share(z) + z * _normal_density(z)
    ),
    "mish": Activation(
        lambda z: z * _mish_gate(z),
        lambda z, a: _mish_gate(z) + z * sigmoid(z) * (1 - _mish_gate(z) ** 2),
    ),
    **{f"leaky-relu-{leak}": _leaky(leak) for leak in (0.1, 0.2, 0.3)},
}
