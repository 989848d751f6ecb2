"""What a Run is made of, and the checks that those parts agree."""

from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats, Ints
from animate.errors import AnimateError
from animate.model.about import About
from animate.model.activations import FUNCTIONS
from animate.model.data import Data
from animate.model.history import History
from animate.model.probes import Probes
from animate.model.samples import Samples
from animate.model.scores import Scores, Track


@dataclass(frozen=True, eq=False, repr=False)
class Parts:
    """Exactly what a saved run holds."""

    data: Data
    about: About
    probes: Probes
    iterations: Ints  # (T,) the snapshots
    shown: Ints  # (S,) what clips play: the snapshots, states between them, and any asked for
    scores: Scores  # at each iteration shown
    track: Track  # the loss: the task's sum, or the user's own if `about.own_loss`
    history: History | None = None  # the weights, where they are known
    samples: Samples | None = None  # and else the outputs
    holdout_track: Track | None = None  # the task's sum over the held-out points
    own_holdout_track: Track | None = None  # the held-out loss, as the same quantity as own_loss
    truth: Floats | None = None  # on the grid (G,) or plane (up, across); NaN where it has none
    bands: Floats | None = None  # (S, 2, G) the edges of the model's own uncertainty

    def __post_init__(self) -> None:
        _freeze(self)
        _check_data(self.data)
        _check_probes(self.probes, self.data)
        _check_counts("iterations", self.iterations)
        _check_counts("shown", self.shown)
        _require(_among(self.iterations, self.shown), "every snapshot must be among those shown")
        _require(len(self.shown) <= 2 * limits.SNAPSHOTS, "it has too many states")
        _check("truth", self.truth, self.probes.shape, gaps=True)
        _check("bands", self.bands, (len(self.shown), 2, self.probes.size), gaps=True)
        self._check_losses()
        _require((self.history is None) != (self.samples is None), "it needs weights or samples")
        if self.history:
            self._check_history(self.history)
        if self.samples:
            self._check_samples(self.samples)

    def _check_losses(self) -> None:
        for name, values in vars(self.scores).items():
            _check(f"scores.{name}", values, self.shown.shape)
        for name in ("track", "holdout_track", "own_holdout_track"):
            if track := getattr(self, name):
                _check_counts(f"{name}.iterations", track.iterations)
                _check(f"{name}.values", track.values, track.iterations.shape, gaps=True)
                finite = np.isfinite(track.values)
                _require(finite.any() and not np.isinf(track.values).any(), f"{name} is not finite")
        held = (self.data.holdout_x, self.scores.holdout_loss, self.holdout_track)
        _require(_all_or_none(*held), "held-out points and their losses go together")
        _require(_all_or_none(self.data.classes, self.scores.accuracy), "classes need an accuracy")

    def _check_history(self, history: History) -> None:
        sizes, activations = history.architecture.sizes, history.architecture.activations
        inputs = len(self.data.inputs)
        _require(len(sizes) == len(activations) + 1 > 1, "each layer needs one activation")
        _require(set(activations) <= FUNCTIONS.keys(), "it names an unknown activation")
        _require(
            (sizes[0], sizes[-1]) == (inputs, self.data.task.outputs) and min(sizes) > 0,
            "its network does not match its data",
        )
        _check_counts("history.iterations", history.iterations)
        _require(_among(self.shown, history.iterations), "each state shown needs its weights")
        shape = (len(history.iterations), history.architecture.count)
        _check("history.parameters", history.parameters, shape)
        _check("history.baseline", history.baseline, (shape[0], sizes[-2] + 1))
        scaling = history.scaling
        _check("scaling.x_mean", scaling.x_mean, (inputs,))
        _check("scaling.x_spread", scaling.x_spread, (inputs,))
        _require(scaling.x_spread.all() and scaling.y_spread != 0, "its scaling has a zero spread")
        _require(set(scaling.logged) <= set(range(inputs)), "its scaling names an unknown input")

    def _check_samples(self, samples: Samples) -> None:
        states, outputs, probes = len(self.shown), self.data.task.outputs, self.probes
        rows = probes.size + len(probes.marked) + len(probes.holdout_marked)
        _check("samples.outputs", samples.outputs, (states, rows, outputs))
        units = (samples.hidden, samples.weights, samples.bias)
        _require(_all_or_none(*units), "hidden units need their weights and bias")
        if samples.hidden is not None:
            _require(samples.hidden.ndim == 3, "samples.hidden has the wrong shape")
            _, known, width = samples.hidden.shape
            _check("samples.hidden", samples.hidden, (states, known, width))
            _require(known in (rows, probes.size), "samples.hidden has the wrong shape")
            _check("samples.weights", samples.weights, (states, width, outputs))
            _check("samples.bias", samples.bias, (states, outputs))


def _check_data(data: Data) -> None:
    _require(len(data.inputs) > 0, "it has no input")
    _require(_all_or_none(data.holdout_x, data.holdout_y), "held-out points need an x and a y")
    for name, x, y in (("", data.x, data.y), ("holdout_", data.holdout_x, data.holdout_y)):
        if y is not None:
            _check(f"data.{name}y", y, (y.size,))
            _check(f"data.{name}x", x, (y.size, len(data.inputs)))
            if data.classes is not None:
                known = len(data.classes) > 1 and np.isin(y, np.arange(len(data.classes))).all()
                _require(known, f"data.{name}y must hold positions among two or more classes")


def _check_probes(probes: Probes, data: Data) -> None:
    inputs = len(data.inputs)
    _require(len(probes.axes) == (inputs if inputs <= 2 else 0), "its grid does not match its data")
    for axis in probes.axes:
        _check("the grid", axis, (axis.size,))
        _require(len(axis) > 1 and (np.diff(axis) > 0).all(), "the grid must increase")
    for rows, y in ((probes.marked, data.y), (probes.holdout_marked, data.holdout_y)):
        count = 0 if y is None else len(y)
        inside = rows.ndim == 1 and ((rows >= 0) & (rows < count)).all()
        _require(inside, "it marks rows that the data does not have")


def _check_counts(name: str, iterations: Ints) -> None:
    listed = iterations.ndim == 1 and iterations.size and iterations.dtype.kind == "i"
    _require(listed and iterations[0] >= 0, f"{name} must list whole numbers from 0 up")
    _require((np.diff(iterations) > 0).all(), f"{name} must increase")


def _check(name: str, array: Floats | None, shape: tuple[int, ...], gaps: bool = False) -> None:
    if array is None:
        return
    _require(array.shape == shape, f"{name} has shape {array.shape}, and not {shape}")
    if array.size and not gaps:
        _require(np.isfinite([array.min(), array.max()]).all(), f"{name} is not finite")


def _among(some: Ints, every: Ints) -> bool:
    return set(some.tolist()) <= set(every.tolist())


def _all_or_none(*parts: Any) -> bool:
    return len({part is None for part in parts}) == 1


def _require(holds: Any, fault: str) -> None:
    if not holds:
        raise AnimateError(f"the run is inconsistent: {fault}")


def _freeze(part: Any) -> None:
    """Make every array in a part read-only."""
    if isinstance(part, np.ndarray):
        part.flags.writeable = False
    elif isinstance(part, tuple):
        for each in part:
            _freeze(each)
    elif is_dataclass(part):
        for field in fields(part):
            _freeze(getattr(part, field.name))
