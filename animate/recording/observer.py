"""Looks at a user's model. It copies the weights where that is enough, and else samples outputs."""

from collections.abc import Callable, Sequence

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.scores import Score
from animate.recording import readings
from animate.recording.adapters.base import Adapter
from animate.recording.adapters.forms import NotReady
from animate.recording.copier import Copier
from animate.recording.extras import Extras
from animate.recording.looks import Diverged, Look
from animate.recording.readings import Reading
from animate.recording.sampler import Sampler
from animate.recording.stack import Stack
from animate.recording.subject import Subject

# The looks at which copied layers are checked against the model: these, and then every so many.
_FIRST_CHECKS, _TRUSTED = (2, 4, 16), 32
_GLANCE = 300  # about this many probes tell how far a model has moved
# How a function fails if it reads weights that the loop has yet to assign.
_UNASSIGNED = (LookupError, NameError, AttributeError)


class Observer:
    def __init__(
        self, adapter: Adapter, subject: Subject, extras: Extras, asked: str | None
    ) -> None:
        """`asked` is the reading that the user named, if any."""
        self.adapter, self.subject, self.extras, self._asked = adapter, subject, extras, asked
        self.probes = subject.probes(sampled=True)
        self._points = self.probes.all(subject.data)
        self.looks: list[Look] = []
        self.stack: Stack | None = None  # None before the first look, and if outputs are sampled
        self.readings: dict[str, Reading] = {}  # known from the first look on
        self.room = limits.SNAPSHOTS  # for looks
        self._copier = Copier(adapter, self._points, self.probes.size)
        self._count = 0

    @property
    def sampler(self) -> Sampler:
        data, on_grid = self.subject.data, self.probes.size
        return Sampler(self.adapter, self.extras, data, self._points, on_grid, self.readings)

    # Looking

    def look(self, iteration: int, final: bool = False) -> Look | None:
        """None if the model cannot predict yet. A `final` look is not counted."""
        first = not self.readings
        if first and not self._begin(patient=iteration == 0 and not final):
            return None
        if not final:
            self._count += 1
        look = None
        if self.stack and first:
            look = Look(iteration, self._copier.checks[-1].parameters, checked=True)
        elif self.stack:
            due = self._count in _FIRST_CHECKS or self._count % _TRUSTED == 0
            look = self._copied(iteration, self.stack, check=due or final)
        if look is None:
            look = self._sampled(iteration)
        if self.extras.band:
            with self.adapter.undisturbed(self.extras.band):
                look.band = self.extras.band_on(self._points[: self.probes.size])
        return look

    def _begin(self, patient: bool) -> bool:
        """Whether the model can predict. If `patient`, it may need one update before it can."""
        if not self.adapter.ready():
            return False
        try:
            outputs, seen = self._copier.watch()
        except NotReady:
            return False
        except (AnimateError, Diverged) as error:
            # The mean of no trees is NaN.
            if patient and (
                isinstance(error, Diverged) or isinstance(error.__cause__, _UNASSIGNED)
            ):
                return False
            raise
        declared, classes = self.adapter.declared()
        self.readings = readings.possible(self.subject, outputs, self._asked or declared, classes)
        if not self.extras.units:
            self.stack = self._copier.recognise(outputs, seen)
        if self.stack:
            self.room = min(self.room, limits.PARAMETER_VALUES // self.stack.architecture.count)
        return True

    def _copied(self, iteration: int, stack: Stack, check: bool) -> Look | None:
        """None if the model has turned out to be more than its layers."""
        if not check and (parameters := self._copier.copy(stack)) is not None:
            return Look(iteration, parameters)
        self.stack = self._copier.confirm(stack)
        if self.stack is not stack:
            # Since the last check, the copies may not have been the model.
            while self.looks and not self.looks[-1].checked:
                self.looks.pop()
        if self.stack:
            return Look(iteration, self._copier.checks[-1].parameters, checked=True)
        self.looks = [self.sampler.from_weights(look, stack) for look in self.looks]
        self.room = limits.SNAPSHOTS
        return None

    def _sampled(self, iteration: int) -> Look:
        look = self.sampler.look(iteration)
        values = self.outputs(look).size + (look.last_layer.hidden.size if look.last_layer else 0)
        self.room = min(self.room, limits.CURVE_VALUES // values)
        return look

    # What the looks show

    def outputs(self, look: Look, rows: slice = slice(None)) -> Floats:
        """What the model gave at some of the probes."""
        if look.outputs is not None:
            return look.outputs[rows]
        assert self.stack and look.parameters is not None
        return self.stack.outputs(look.parameters, self._points[rows])

    def curve(self, looks: Sequence[Look]) -> Callable[[int], Floats]:
        """A Schedule's `curve`, for these looks."""
        by_iteration = {look.iteration: look for look in looks}
        count = self.probes.size or len(self._points)
        rows = slice(0, count, count // _GLANCE | 1)  # an odd stride crosses a plane's columns
        return lambda iteration: self.outputs(by_iteration[iteration], rows)

    def is_frozen(self, looks: Sequence[Look]) -> bool:
        if len(looks) < 2:
            return False
        if self._copier.checks and self.stack is None:
            # A jitted function is traced afresh for the probes' shape, and so seems to move once.
            # A model that was only put back to its start moves at the very end.
            before, last = map(self.outputs, looks[-2:])
            still = len(looks) == 2 or np.array_equal(before, last)
            return still and self._copier.is_as_at_first()
        first = self.outputs(looks[0])
        return all(np.array_equal(first, self.outputs(look)) for look in reversed(looks[1:]))

    def ending(self, look: Look) -> str | None:
        """What the model does to its last layer's sums, where that is known."""
        if (stack := self.stack) and look.parameters is not None:
            return stack.architecture.activations[-1] if stack.ending == "none" else stack.ending
        if look.last_layer is None:
            return None
        return look.last_layer.ending(self.outputs(look), self.adapter.precision)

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
