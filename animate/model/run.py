"""A training run, frozen: the data, the model's states, and how well it did."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any

import numpy as np

from animate.arrays import Floats, Ints
from animate.errors import AnimateError
from animate.model import archive
from animate.model.history import History, Scaling, latest
from animate.model.parts import Parts
from animate.model.points import read_points
from animate.model.scores import LossTracks, Track
from animate.model.settings import settings_of
from animate.model.state import NO_WEIGHTS, State, Units
from animate.model.tasks import Task

_REMEMBERED = 4  # states: the scenes of one frame share theirs


@dataclass(frozen=True, eq=False, repr=False)
class Run(Parts):
    """A run answers questions from its Parts. All arrays are read-only, in the data's own units.

    Iteration i is the model after i updates.
    """

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an .npz file that `animate.load` and the command line open again."""
        archive.write(path, {"": self}, compared=False)

    # The model at one iteration

    def predict(self, x: Any, iteration: int | None = None) -> Floats:
        """y (N,), or the probability of each class (N, C). By default, of the last state."""
        history, iteration = self._with_weights(iteration)
        points = read_points(x, self.data.inputs)
        return self.task.read(history.scaling.outputs(history.network(iteration), points))

    def layers(self, iteration: int | None = None) -> list[tuple[Floats, Floats]]:
        """Each layer's weights (I, O) and biases (O,), acting on the data's own units."""
        history, iteration = self._with_weights(iteration)
        return history.layers(iteration)

    def state(self, iteration: int | None = None) -> State:
        """The model at one of the iterations `shown`. By default, at the last."""
        return self._states(_position(self.shown, iteration))

    def latest(self, iteration: int) -> int:
        """The last iteration shown that is not after this one, or else the first."""
        return int(self.shown[latest(self.shown, iteration)])

    @cached_property
    def _states(self) -> Callable[[int], State]:
        # The function does not hold on to the run, which is so freed as soon as it is let go.
        shown, scores, bands = self.shown, self.scores, self.bands
        data, probes, history, samples = self.data, self.probes, self.history, self.samples

        @lru_cache(_REMEMBERED)
        def state(at: int) -> State:
            source = history if samples is None else samples[at]
            assert source is not None
            band = None if bands is None else bands[at]
            return State(int(shown[at]), *scores[at], band, data, probes, source)

        return state

    def _with_weights(self, iteration: int | None) -> tuple[History, int]:
        if self.history is None:
            raise AnimateError(NO_WEIGHTS)
        kept = self.history.iterations
        return self.history, int(kept[_position(kept, iteration)])

    # The data

    @property
    def task(self) -> Task:
        return self.data.task

    @property
    def classes(self) -> tuple[Any, ...] | None:
        """The labels, in the order of the probabilities. None if a number is predicted."""
        return self.data.classes

    @property
    def x(self) -> Floats:
        """(N,) for one input, and (N, D) for more."""
        return self.data.x[:, 0] if len(self.data.inputs) == 1 else self.data.x

    @property
    def y(self) -> Floats:
        """The numbers to predict, or each point's position in `classes`."""
        return self.data.y

    @property
    def holdout_x(self) -> Floats | None:
        x = self.data.holdout_x
        return x[:, 0] if x is not None and len(self.data.inputs) == 1 else x

    @property
    def holdout_y(self) -> Floats | None:
        return self.data.holdout_y

    @property
    def grid(self) -> Floats:
        """The x at which the curves of a run with one input are drawn."""
        return self._axes(1, "a grid")[0]

    @property
    def plane(self) -> tuple[Floats, Floats]:
        """The positions across and up at which a run with two inputs is drawn."""
        across, up = self._axes(2, "a plane")
        return across, up

    @property
    def marked(self) -> Ints:
        """The positions of the training rows that pictures mark one by one."""
        return self.probes.marked

    @property
    def holdout_marked(self) -> Ints:
        return self.probes.holdout_marked

    def _axes(self, count: int, name: str) -> tuple[Floats, ...]:
        if len(self.probes.axes) != count:
            raise AnimateError(
                f"Only a run with {('one input', 'two inputs')[count - 1]} has {name}, and this "
                f"has {len(self.data.inputs)}. Use run.predict(X) at points of your own."
            )
        return self.probes.axes

    # Losses

    @property
    def loss(self) -> Floats:
        return self.track.values

    @property
    def loss_iterations(self) -> Ints:
        return self.track.iterations

    @property
    def holdout_loss(self) -> Floats | None:
        return self.holdout_track.values if self.holdout_track else None

    @property
    def holdout_iterations(self) -> Ints | None:
        return self.holdout_track.iterations if self.holdout_track else None

    @property
    def final_loss(self) -> float:
        return float(self.scores.loss[-1])

    @property
    def diverged(self) -> int | None:
        """The iteration at which training blew up, if it did."""
        return self.about.diverged

    @cached_property
    def loss_tracks(self) -> LossTracks:
        """The training and held-out losses as one quantity: the user's own, if both are known."""
        if self.own_holdout_track or not self.holdout_track:
            training, last = self.track, self.about.last_own_loss
            if last is not None and training.iterations[-1] < self.shown[-1]:
                iterations = np.append(training.iterations, self.shown[-1])
                training = Track(iterations, np.append(training.values, last))
            return LossTracks(training, self.own_holdout_track, self.about.own_loss)
        assert self.holdout_y is not None
        scaled = self.holdout_track.values * (len(self.y) or 1) / len(self.holdout_y)
        training = Track(self.shown, self.scores.loss) if self.about.own_loss else self.track
        return LossTracks(training, Track(self.holdout_track.iterations, scaled), own=False)

    # A value for each of the T snapshots, `iterations`

    @cached_property
    def fit_loss(self) -> Floats:
        """The task's loss over all the training points."""
        return _stacked(self.scores.loss[self.shown.searchsorted(self.iterations)])

    @property
    def accuracy(self) -> Floats | None:
        """The share of the training points that are given the right class."""
        known = self.scores.accuracy
        return None if known is None else _stacked(known[self.shown.searchsorted(self.iterations)])

    @cached_property
    def fit(self) -> Floats:
        """The prediction on the grid (T, G) or plane. Probabilities have one more axis."""
        return _stacked([self.task.read(self.state(each).grid) for each in self.iterations])

    @cached_property
    def activations(self) -> Floats | None:
        """(T, H, G). For a curve, fit = bias + Σ weights · activations."""
        return self._of_units(lambda units: units.activations)

    @cached_property
    def weights(self) -> Floats | None:
        """(T, H), or (T, H, C) for more than two classes."""
        one = self.task.outputs == 1
        return self._of_units(lambda units: units.weights[:, 0] if one else units.weights)

    @cached_property
    def bias(self) -> Floats | None:
        one = self.task.outputs == 1
        return self._of_units(lambda units: units.bias[0] if one else units.bias)

    def _of_units(self, part: Callable[[Units], Floats]) -> Floats | None:
        if self.state().units is None:
            return None
        every = (self.state(each).units for each in self.iterations)
        return _stacked([part(units) for units in every if units])

    # The weights as they were trained

    @property
    def parameters(self) -> Floats | None:
        return self.history.parameters if self.history else None

    @property
    def parameter_iterations(self) -> Ints | None:
        return self.history.iterations if self.history else None

    @property
    def scaling(self) -> Scaling | None:
        return self.history.scaling if self.history else None

    @property
    def settings(self) -> Mapping[str, Any]:
        """The run's facts by name."""
        return settings_of(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, tuple(getattr(self, each.name) for each in fields(self))

    def __repr__(self) -> str:
        units = self.state().units
        loss = "squared error" if self.classes is None else "cross-entropy"
        facts = [f"{len(self.x):,} points"]
        if units:
            facts.append(f"{len(units.weights)} hidden units")
        facts.append(f"{len(self.iterations):,} snapshots of {self.iterations[-1]:,} iterations")
        if len(self.y):
            facts.append(f"{loss} {self.fit_loss[0]:.4g} to {self.final_loss:.4g}")
        if self.accuracy is not None:
            facts.append(f"{self.accuracy[-1]:.1%} right")
        if self.diverged is not None:
            facts.append(f"diverged at {self.diverged:,}")
        return f"<Run: {', '.join(facts)}>"


def _position(kept: Ints, iteration: Any) -> int:
    if iteration is None:
        return len(kept) - 1
    if not isinstance(iteration, Integral):
        raise AnimateError(f"Give an iteration such as {kept[-1]}, not {iteration!r}.")
    position = latest(kept, min(max(int(iteration), 0), int(kept[-1])))
    if kept[position] != iteration:
        nearest = min(kept[position : position + 2].tolist(), key=lambda at: abs(at - iteration))
        raise AnimateError(
            f"This run does not hold iteration {int(iteration):,}. The nearest is {nearest:,}."
        )
    return position


def _stacked(values: Any) -> Floats:
    array = np.array(values)
    array.flags.writeable = False
    return array
