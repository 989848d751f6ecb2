"""Recognising a user's model as a plain stack of dense layers, by what it outputs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats, floats
from animate.model.activations import FUNCTIONS
from animate.model.history import Architecture, Scaling
from animate.model.tasks import log_softmax
from animate.recording.adapters.base import Dense, Weights

# What a model may do to its last layer's outputs as a whole.
ENDINGS: dict[str, Callable[[Floats], Floats]] = {
    "none": lambda outputs: outputs,
    "softmax": lambda outputs: np.exp(log_softmax(outputs)),
    "log-softmax": log_softmax,
}
_LAST = ("linear", "sigmoid", "tanh", "softplus", "relu")  # activations of a last layer
_COMMON = ("relu", "tanh", "sigmoid", "linear")  # tried in every mixture of three layers
_SCREENED, _TRIED = 4, 6  # points at which guesses are compared, and the guesses that are checked
_NEAR = 0.1  # of the outputs' size: a reading that is further off is not checked


class Check(NamedTuple):
    """A state of the model, and what the model itself gave in it."""

    parameters: Floats
    x: Floats
    outputs: Floats
    precision: float  # of the model's arithmetic


@dataclass(frozen=True)
class Stack:
    read: Callable[[], Weights]
    architecture: Architecture
    scaling: Scaling
    ending: str = "none"

    def outputs(self, parameters: Floats, x: Floats) -> Floats:
        """What the model gives."""
        network = self.architecture.network(parameters)
        return ENDINGS[self.ending](self.scaling.outputs(network, x))

    def misfit(self, check: Check) -> float:
        """How far these layers are from the model, as a share of what rounding explains."""
        if len(check.parameters) != self.architecture.count:
            return np.inf
        network = self.architecture.network(check.parameters)
        trace, last = network.forward(self.scaling.x(check.x)), network.layers[-1]
        ours = ENDINGS[self.ending](self.scaling.restore(trace.prediction))
        terms = (np.abs(trace.inputs[-1]) @ np.abs(last.weights) + np.abs(last.biases)).max()
        size = terms * abs(self.scaling.y_spread) + np.abs(check.outputs).max()
        unseen = 1e-4 * np.ptp(check.outputs)
        error = np.abs(ours - check.outputs).max() / (check.precision * size + unseen + 1e-300)
        return float(np.nan_to_num(error, nan=np.inf))


def vector(weights: Weights) -> Floats:
    """A copy of the layers, as an Architecture lays them out."""
    return np.concatenate([part.ravel() for layer in weights for part in layer], dtype=np.float64)


def recognise(dense: Dense, x: Floats, outputs: Floats, precision: float) -> list[Stack]:
    """Each reading of some layers that gives the model's outputs at x, the closest first."""
    try:
        weights = dense.read()
    except (LookupError, ValueError):
        return []
    sizes = (x.shape[1], *(len(biases) for _, biases in weights))
    joined = [each.shape for each, _ in weights] == list(pairwise(sizes))
    inputs = None if dense.inputs is None else [floats(each) for each in dense.inputs]
    if not joined or sizes[-1] != outputs.shape[1]:
        return []
    if inputs and [each.size for each in inputs] != [len(x) * size for size in sizes[:-1]]:
        return []

    check = Check(vector(weights), x, outputs, precision)
    scaling = _scaling(x, inputs[0].reshape(x.shape)) if inputs else Scaling.none(x.shape[1])
    stacks: list[Stack] = []
    for hidden in _seen(weights, inputs) if inputs else _guessed(weights, check):
        plain = Stack(dense.read, Architecture(sizes, (*hidden, "linear")), scaling)
        stacks += _ended(plain, check, rescale=bool(inputs))
    misfits = [stack.misfit(check) for stack in stacks]
    return [stacks[at] for at in np.argsort(misfits, kind="stable") if misfits[at] <= 1]


def _scaling(x: Floats, given: Floats) -> Scaling:
    """The straight line for each input that best turns x into what the first layer was given."""
    if np.allclose(given, x, rtol=2**-8 if _is_rounded(given) else 1e-6, atol=0):
        return Scaling.none(x.shape[1])
    centred = x - x.mean(axis=0)
    slope = (centred * given).sum(axis=0) / (centred**2).sum(axis=0)
    slope = np.where(np.isfinite(slope) & (slope != 0), slope, 1)
    return Scaling(x.mean(axis=0) - given.mean(axis=0) / slope, 1 / slope)


def _is_rounded(values: Floats) -> bool:
    """Whether they have no more digits than a 16-bit number."""
    digits, _ = np.frexp(values)
    return bool((digits * 2**11 % 1 == 0).all())


def _seen(weights: Weights, inputs: Sequence[Floats]) -> Iterator[tuple[str, ...]]:
    """The activation that best turns each layer's sums into the next layer's input."""
    names = []
    for (matrix, biases), before, after in zip(weights, inputs, inputs[1:]):
        sums = before.reshape(-1, len(matrix)) @ matrix + biases
        errors = {
            name: np.abs(function.value(sums) - after.reshape(sums.shape)).max()
            for name, function in FUNCTIONS.items()
        }
        names.append(min(errors, key=errors.__getitem__))
    yield tuple(names)


def _guessed(weights: Weights, check: Check) -> list[tuple[str, ...]]:
    """The few mixtures of activations that come nearest to the outputs, at a few of the points."""
    mixtures = _mixtures(len(weights) - 1)
    rows = slice(None, None, len(check.x) // _SCREENED + 1)
    signals, outputs = np.array([check.x[rows]] * len(mixtures)), check.outputs[rows]
    for (matrix, biases), names in zip(weights, np.array(mixtures).T):
        signals = signals @ floats(matrix) + floats(biases)
        for name, function in FUNCTIONS.items():
            signals[names == name] = function.value(signals[names == name])
    sums = signals @ floats(weights[-1][0]) + floats(weights[-1][1])
    endings = [*(FUNCTIONS[name].value for name in _LAST), *ENDINGS.values()]
    errors = np.fmin.reduce([np.abs(ending(sums) - outputs).max(axis=(1, 2)) for ending in endings])
    near = errors <= _NEAR * np.abs(outputs).max() + check.precision * np.abs(sums).max(axis=(1, 2))
    return [mixtures[at] for at in errors.argsort(kind="stable")[:_TRIED] if near[at]]


def _mixtures(layers: int) -> list[tuple[str, ...]]:
    """The activations that some hidden layers may have, the likeliest first."""
    mixtures = [(name,) * layers for name in FUNCTIONS]
    if layers <= 3:
        mixtures += product(FUNCTIONS if layers <= 2 else _COMMON, repeat=layers)
    return list(dict.fromkeys(mixtures))


def _ended(stack: Stack, check: Check, rescale: bool) -> Iterator[Stack]:
    """The stack with each ending that comes near the model's outputs."""
    architecture, outputs = stack.architecture, check.outputs
    sums = stack.outputs(check.parameters, check.x)
    near = _NEAR * np.abs(outputs).max() + check.precision * np.abs(sums).max()
    for name in _LAST:
        if np.abs(FUNCTIONS[name].value(sums) - outputs).max() <= near:
            activations = (*architecture.activations[:-1], name)
            yield replace(stack, architecture=replace(architecture, activations=activations))
    if outputs.shape[1] > 1:
        for name in ("softmax", "log-softmax"):
            if np.abs(ENDINGS[name](sums) - outputs).max() <= near:
                yield replace(stack, ending=name)
    elif rescale and stack.misfit(check) > 1:
        # A model may scale its output back to the data's units after its last layer.
        scale, shift = straight_line(sums, outputs)
        if scale:
            yield replace(stack, scaling=replace(stack.scaling, y_mean=shift, y_spread=scale))


def straight_line(x: Floats, y: Floats) -> tuple[float, float]:
    """The slope and the intercept that best turn x into y."""
    centred = x - x.mean()
    slope = float((centred * y).sum() / ((centred**2).sum() or 1))
    return slope, float(y.mean() - slope * x.mean())
