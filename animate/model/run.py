"""A training run, frozen: curves and numbers, with no model in it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from types import MappingProxyType
from typing import Any

import numpy as np

from animate.arrays import Floats, Ints
from animate.errors import AnimateError

# N points, V held-out points, G grid points, T snapshots, H hidden units, P parameters,
# and L, M and K iterations at which the loss, the held-out loss and the parameters are known.
SHAPES = {
    "x": "N",
    "y": "N",
    "grid": "G",
    "iterations": "T",
    "fit": "TG",
    "fit_loss": "T",
    "loss": "L",
    "loss_iterations": "L",
    "truth": "G",
    "activations": "THG",
    "weights": "TH",
    "bias": "T",
    "holdout_x": "V",
    "holdout_y": "V",
    "holdout_loss": "M",
    "holdout_iterations": "M",
    "parameters": "KP",
    "parameter_iterations": "K",
}
_TOGETHER = (
    ("activations", "weights", "bias"),
    ("holdout_x", "holdout_y", "holdout_loss", "holdout_iterations"),
    ("parameters", "parameter_iterations"),
)


@dataclass(frozen=True)
class Landscape:
    """The loss over the plane in which the parameters moved most."""

    across: Floats  # (A,) positions along the first direction
    up: Floats  # (U,) and along the second
    loss: Floats  # (U, A)
    path: Floats  # (K, 2) the parameters, projected
    share: float  # of the path's variance that lies in the plane


class _Saved:
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an .npz file that `animate.load` and the command line open again."""
        from animate.model.storage import save

        save(self, path)  # type: ignore[arg-type]


@dataclass(frozen=True, eq=False, repr=False)
class Run(_Saved):
    """All arrays are read-only and in the data's own units. SHAPES gives their shapes.

    At every snapshot, fit = bias + Σ weights · activations.
    """

    x: Floats
    y: Floats
    grid: Floats  # the x at which curves are sampled
    iterations: Ints  # of the snapshots; iteration i is the model after i updates
    fit: Floats
    fit_loss: Floats  # each snapshot's sum of squared errors over all training points
    loss: Floats  # the loss curve
    loss_iterations: Ints
    truth: Floats | None = None
    activations: Floats | None = None  # of the last hidden layer
    weights: Floats | None = None
    bias: Floats | None = None
    holdout_x: Floats | None = None
    holdout_y: Floats | None = None
    holdout_loss: Floats | None = None  # a sum of squared errors
    holdout_iterations: Ints | None = None
    parameters: Floats | None = None  # of the built-in network, as training.network lays them out
    parameter_iterations: Ints | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    landscape: Landscape | None = None  # worked out when a scene needs it, and not saved

    def __post_init__(self) -> None:
        sizes: dict[str, int] = {}
        for name, array in self.arrays().items():
            counts = name.endswith("iterations")
            array = np.asarray(array, np.int64 if counts else np.float64).view()
            array.flags.writeable = False
            object.__setattr__(self, name, array)
            expected = tuple(sizes.setdefault(*each) for each in zip(SHAPES[name], array.shape))
            if array.ndim != len(SHAPES[name]) or array.shape != expected or not array.size:
                raise AnimateError(f"{name} has shape {array.shape}, unlike the rest of the run.")
            if name != "truth" and not np.isfinite([array.min(), array.max()]).all():
                raise AnimateError(f"{name} holds values that are not finite.")
            if (counts or name == "grid") and (np.diff(array) <= 0).any():
                raise AnimateError(f"{name} must increase.")
        for names in _TOGETHER:
            if len({getattr(self, name) is None for name in names}) > 1:
                raise AnimateError(f"A run has all of {', '.join(names)}, or none.")
        object.__setattr__(self, "settings", MappingProxyType(dict(self.settings)))

    def arrays(self) -> dict[str, Any]:
        return {name: value for name in SHAPES if (value := getattr(self, name)) is not None}

    @property
    def final_loss(self) -> float:
        return float(self.fit_loss[-1])

    @property
    def diverged(self) -> int | None:
        """The iteration at which training blew up, if it did."""
        return self.settings.get("diverged")

    def snapshot_at(self, iteration: int) -> int:
        """The position of the latest snapshot at or before an iteration."""
        return latest(self.iterations, iteration)

    def layers_at(self, iteration: int) -> list[tuple[Floats, Floats]]:
        """The built-in network's (weights, biases) for each layer, as they were trained."""
        assert self.parameters is not None and self.parameter_iterations is not None
        flat = self.parameters[latest(self.parameter_iterations, iteration)]
        return split_layers(flat, self.settings["hidden"])

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "settings": dict(self.settings)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __repr__(self) -> str:
        units = "" if self.weights is None else f", {self.weights.shape[1]} hidden units"
        end = "" if self.diverged is None else f", diverged at {self.diverged:,}"
        return (
            f"<Run: {len(self.x):,} points{units}, {len(self.iterations):,} snapshots of "
            f"{self.iterations[-1]:,} iterations, squared error "
            f"{self.fit_loss[0]:.4g} to {self.final_loss:.4g}{end}>"
        )


def latest(iterations: Ints, iteration: int) -> int:
    return max(0, int(iterations.searchsorted(iteration, "right")) - 1)


def layer_shapes(hidden: Sequence[int]) -> list[tuple[int, int]]:
    """(inputs, outputs) for each layer of a network with one input and one output."""
    return list(pairwise((1, *hidden, 1)))


def split_layers(flat: Floats, hidden: Sequence[int]) -> list[tuple[Floats, Floats]]:
    """Views of one vector as each layer's weights (inputs, outputs) and then biases (outputs,)."""
    layers, start = [], 0
    for inputs, outputs in layer_shapes(hidden):
        middle = start + inputs * outputs
        layers.append(
            (flat[start:middle].reshape(inputs, outputs), flat[middle : middle + outputs])
        )
        start = middle + outputs
    return layers
