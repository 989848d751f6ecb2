"""Looks at a user's model. It copies the weights where that is enough, and else samples outputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats, plain
from animate.errors import AnimateError
from animate.model.probes import Probes
from animate.model.scores import Score
from animate.recording import readings
from animate.recording.adapters.base import Adapter, Dense
from animate.recording.adapters.forms import NotReady
from animate.recording.extras import UNITS_FORM, Extras
from animate.recording.last_layer import LastLayer
from animate.recording.readings import Reading
from animate.recording.stack import Check, Stack, recognise, vector
from animate.recording.subject import Subject

FEWEST = 64  # states for which there must be room, or a cheaper kind of state is kept

_CHECKED = 48  # points of the grid, and as many of the data, on which layers are checked
_TRUSTED = 32  # looks from one check of the layers to the next, at most
_GLANCE = 300  # about this many probes tell how far a model has moved
_HUGE = 1e10  # a weight this large may overflow in the model's own arithmetic


@dataclass(eq=False)
class Look:
    """One state: the model's parameters, or else what it gave."""

    iteration: int
    parameters: Floats | None = None
    checked: bool = False  # the parameters were seen to give the model's outputs
    outputs: Floats | None = None  # (R, columns) at the probes
    last_layer: LastLayer | None = None
    scores: dict[str, Score] = field(
        default_factory=dict
    )  # by reading, of a table too long to mark
    band: Floats | None = None  # (2, G)


class Diverged(Exception):
    """The model's outputs are not finite."""


class Observer:
    def __init__(
        self, adapter: Adapter, subject: Subject, extras: Extras, name: str | None
    ) -> None:
        """`name` is the reading that the user asked for, if any."""
        self.adapter, self.subject, self.extras, self._name = adapter, subject, extras, name
        self.looks: list[Look] = []
        self.stack: Stack | None = None  # None before the first look, and if outputs are sampled
        self.readings: dict[str, Reading] = {}  # known from the first look on
        self.room = limits.SNAPSHOTS
        self._checks: list[Check] = []
        self._count = 0

    @cached_property
    def probes(self) -> Probes:
        """Where outputs are sampled."""
        return self.subject.probes(sampled=True)

    @cached_property
    def points(self) -> Floats:
        return self.probes.all(self.subject.data)

    def look(self, iteration: int, final: bool = False) -> Look | None:
        """None if the model cannot predict yet. A `final` look is not counted."""
        if not self.readings and not self._begin():
            return None
        if not final:
            self._count += 1
        look = Look(iteration)
        if self.stack:
            often = self._count & (self._count - 1) == 0 or self._count % _TRUSTED == 0
            self._copy_weights(look, check=often or final)
        if self.stack is None:
            with self.adapter.undisturbed(self.extras.units):
                self._sample(look)
        if self.extras.band:
            with self.adapter.undisturbed(self.extras.band):
                look.band = self.extras.band_on(self.points[: self.probes.size])
        return look

    def outputs(self, look: Look, rows: Any = slice(None)) -> Floats:
        """What the model gave at some of the probes."""
        if look.outputs is not None:
            return look.outputs[rows]
        assert self.stack and look.parameters is not None
        return self.stack.outputs(look.parameters, self.points[rows])

    def curve(self, looks: Sequence[Look]) -> Callable[[int], Floats]:
        """A Schedule's `curve`, for these looks."""
        by_iteration = {look.iteration: look for look in looks}
        count = self.probes.size or len(self.points)
        rows = slice(0, count, count // _GLANCE | 1)  # an odd stride crosses a plane's columns
        return lambda iteration: self.outputs(by_iteration[iteration], rows)

    def is_frozen(self, looks: Sequence[Look]) -> bool:
        if len(looks) < 2:
            return False
        if self._checks and self.stack is None:
            # A jitted function is traced afresh for the probes' shape, and so seems to move once.
            return np.array_equal(self._checks[0].outputs, self._watch_some()[0])
        first = self.outputs(looks[0])
        return all(np.array_equal(first, self.outputs(look)) for look in reversed(looks[1:]))

    def ending(self, look: Look) -> str | None:
        """What the model does to its last layer's sums, where that is known."""
        if (stack := self.stack) and look.parameters is not None:
            return stack.architecture.activations[-1] if stack.ending == "none" else stack.ending
        if look.last_layer is None:
            return None
        return look.last_layer.ending(self.outputs(look), self.precision)

    def score(self, look: Look, reading: Reading) -> Score:
        stack, parameters = self.stack, look.parameters
        if stack and parameters is not None:
            return Score.of(reading.data, lambda x: reading.raw(stack.outputs(parameters, x)))
        return self.score_of_sample(look, reading, reading.raw(self.outputs(look)))

    def score_of_sample(self, look: Look, reading: Reading, raw: Floats) -> Score:
        if look.scores:
            return look.scores[reading.name]
        at_rows = raw[self.probes.size :]
        return Score.judging(reading.data, *np.split(at_rows, [len(reading.data.y)]))

    def _begin(self) -> bool:
        if not self.adapter.ready():
            return False
        try:
            outputs, seen = self._watch_some()
        except NotReady:
            return False
        if not _is_sound(outputs):
            raise Diverged
        name, classes = self.adapter.declared()
        self.readings = readings.possible(
            self.subject, outputs.shape[1], self._name or name, classes
        )
        if not self.extras.units:
            self.stack = self._recognise(outputs, seen)
        if self.stack:
            self.room = min(self.room, limits.PARAMETER_VALUES // self.stack.architecture.count)
        return True

    # Weights

    @cached_property
    def _some_points(self) -> Floats:
        """A few of the probes, with each input's extremes among them."""
        size, points = self.probes.size, self.points
        parts = (np.linspace(0, size - 1, _CHECKED), np.linspace(size, len(points) - 1, _CHECKED))
        rows = np.concatenate([*parts, points.argmin(axis=0), points.argmax(axis=0)])
        return points[np.unique(rows.astype(int).clip(0, len(points) - 1))]

    def _watch_some(self) -> tuple[Floats, Dense | None]:
        with self.adapter.undisturbed():
            return self.adapter.watch(self._some_points)

    @property
    def precision(self) -> float:
        return 0.03 if self.adapter.coarse else 2e-5

    @np.errstate(all="ignore")
    def _recognise(self, outputs: Floats, seen: Dense | None) -> Stack | None:
        """Layers that give these outputs, and gave those of every earlier check."""
        x = self._some_points
        for dense in [seen] if seen else self.adapter.guesses(x.shape[1], outputs.shape[1]):
            for stack in recognise(dense, x, outputs, self.precision):
                fits = limits.PARAMETER_VALUES // stack.architecture.count >= FEWEST
                if fits and all(stack.misfit(check) <= 1 for check in self._checks):
                    return stack
        return None

    def _copy_weights(self, look: Look, check: bool) -> None:
        assert self.stack
        try:
            look.parameters = parameters = vector(self.stack.read())
        except (LookupError, ValueError):  # the model has changed shape
            parameters = np.empty(0)
        usual = len(parameters) == self.stack.architecture.count
        if usual and not check and np.abs(parameters).max() < _HUGE:
            return
        outputs, seen = self._watch_some()
        if not _is_sound(outputs) or not np.isfinite(parameters).all():
            raise Diverged
        latest = Check(parameters, self._some_points, outputs, self.precision)
        with np.errstate(all="ignore"):
            holds = self.stack.misfit(latest) <= 1
        if not holds:
            # Small or zero weights can hide what a model is, so it is recognised afresh.
            self._doubt()
            stack = self._recognise(outputs, seen)
            if stack is None:
                self._sample_instead()
                look.parameters = None
                return
            self.stack = stack
            look.parameters = parameters = vector(stack.read())
        look.checked = True
        # The first checks and the latest are enough to tell readings of the layers apart.
        self._checks[4:] = [latest._replace(parameters=parameters)]

    def _doubt(self) -> None:
        """Forget the states since the layers were last seen to be the model."""
        while self.looks and not self.looks[-1].checked:
            self.looks.pop()

    def _sample_instead(self) -> None:
        for look in self.looks:
            self.sample_from_weights(look)
        self.stack, self.room = None, limits.SNAPSHOTS

    # Outputs

    def sample_from_weights(self, look: Look) -> None:
        stack, parameters = self.stack, look.parameters
        assert stack and parameters is not None
        network = stack.architecture.network(parameters)
        hidden, last = network.forward(stack.scaling.x(self.points)).inputs[-1], network.layers[-1]
        look.outputs, look.parameters = stack.outputs(parameters, self.points), None
        if len(network.layers) > 1:
            look.last_layer = self._last_layer(hidden, last.weights, last.biases)
        look.scores = self._scores(lambda x: stack.outputs(parameters, x))

    def _sample(self, look: Look) -> None:
        if self.extras.units:
            look.outputs = self.adapter.outputs(self.points)
            look.last_layer = self._last_layer(*self.extras.units_at(self.points))
        else:
            look.outputs, seen = self.adapter.watch(self.points)
            if seen and seen.inputs and seen.last:
                look.last_layer = self._last_layer(seen.inputs[-1], *seen.last)
        if not _is_sound(look.outputs):
            raise Diverged
        if self.extras.units and look.last_layer and not self.ending(look):
            raise AnimateError(
                f"What units(x) returns does not add up to the model's output. {UNITS_FORM}"
            )
        look.scores = self._scores(self.adapter.outputs)
        if not all(
            np.isfinite(score.loss + (score.holdout_loss or 0)) for score in look.scores.values()
        ):
            raise Diverged
        values = look.outputs.size + (look.last_layer.hidden.size if look.last_layer else 0)
        self.room = min(self.room, limits.CURVE_VALUES // values)

    def _last_layer(self, hidden: Any, weights: Any, biases: Any) -> LastLayer | None:
        hidden = plain(hidden)
        if hidden.size != len(self.points) * len(weights):
            return None
        hidden = hidden.reshape(len(self.points), len(weights))
        if self.subject.as_classes is None and len(self.probes.axes) == 1:
            hidden = hidden[: self.probes.size]  # a curve's pictures need no more
        if limits.CURVE_VALUES // max(hidden.size, 1) < FEWEST:
            return None
        # Most of a state is these, so they are kept no wider than the model made them.
        width = np.float32 if hidden.itemsize <= 4 else np.float64
        return LastLayer(hidden.astype(width), weights.astype(float), biases.astype(float))

    def _scores(self, outputs: Callable[[Floats], Floats]) -> dict[str, Score]:
        data = self.subject.data
        rows = len(data.y) + (0 if data.holdout_y is None else len(data.holdout_y))
        if len(self.points) - self.probes.size == rows:
            return {}  # every row is among the probes, so they can be worked out later
        trained = outputs(data.x)
        held = None if data.holdout_x is None else outputs(data.holdout_x)
        return {
            name: Score.judging(
                each.data, each.raw(trained), None if held is None else each.raw(held)
            )
            for name, each in self.readings.items()
        }


def _is_sound(outputs: Floats) -> bool:
    return bool(np.abs(outputs).max() < limits.MAGNITUDE**1.25)
