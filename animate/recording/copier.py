"""Copying a model's dense layers, for as long as they are seen to give the model's own outputs."""

from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.recording.adapters.base import Adapter, Dense
from animate.recording.looks import FEWEST, HUGE, Diverged, check_finite
from animate.recording.stack import Check, Stack, recognise, vector

_CHECKED = 48  # points of the grid, and as many of the data, on which layers are checked
_EARLY = 4  # so many first checks, with the latest, tell the readings of the layers apart


class Copier:
    def __init__(self, adapter: Adapter, points: Floats, on_grid: int) -> None:
        """The first `on_grid` of the `points` are the grid's, and the rest are rows of data."""
        grid = np.linspace(0, on_grid - 1, _CHECKED)
        data = np.linspace(on_grid, len(points) - 1, _CHECKED)
        rows = np.concatenate([grid, data, points.argmin(axis=0), points.argmax(axis=0)])
        self._x = points[np.unique(rows.astype(int).clip(0, len(points) - 1))]
        self._adapter = adapter
        self._owner: Any = None  # the model whose layer objects the stack reads, if it reads any
        self.checks: list[Check] = []

    def watch(self) -> tuple[Floats, Dense | None]:
        """The model's outputs at the few points that are checked, and the layers that ran."""
        with self._adapter.undisturbed():
            outputs, seen = self._adapter.watch(self._x)
        check_finite(outputs)
        return outputs, seen

    @np.errstate(all="ignore")
    def recognise(self, outputs: Floats, seen: Dense | None) -> Stack | None:
        """Layers that give what `watch` saw, and gave the outputs of every earlier check."""
        adapter, x = self._adapter, self._x
        for dense in [seen] if seen else adapter.guesses(x.shape[1], outputs.shape[1]):
            for stack in recognise(dense, x, outputs, adapter.precision):
                fits = limits.PARAMETER_VALUES // stack.architecture.count >= FEWEST
                if fits and all(stack.misfit(check) <= 1 for check in self.checks):
                    self._keep(vector(stack.read()), outputs)
                    self._owner = adapter.model if seen else None
                    return stack
        return None

    def copy(self, stack: Stack) -> Floats | None:
        """The parameters, unchecked. None if they are too unusual to be trusted."""
        if self._owner is not None and self._owner is not self._adapter.model:
            return None  # the loop has passed in a new model, with layers of its own
        parameters = _parameters(stack)
        if len(parameters) == stack.architecture.count and np.abs(parameters).max() < HUGE:
            return parameters
        return None

    @np.errstate(all="ignore")
    def confirm(self, stack: Stack) -> Stack | None:
        """The same stack if it is still the model, and else another that is, if any."""
        parameters, (outputs, seen) = _parameters(stack), self.watch()
        if not np.isfinite(parameters).all():
            raise Diverged
        if stack.misfit(Check(parameters, self._x, outputs, self._adapter.precision)) > 1:
            # Small or zero weights can hide what a model is, so it is recognised afresh.
            return self.recognise(outputs, seen)
        self._keep(parameters, outputs)
        return stack

    def is_as_at_first(self) -> bool:
        """Whether the model gives exactly what it did at the first check."""
        try:
            return np.array_equal(self.checks[0].outputs, self.watch()[0])
        except Diverged:
            return False

    def _keep(self, parameters: Floats, outputs: Floats) -> None:
        self.checks[_EARLY:] = [Check(parameters, self._x, outputs, self._adapter.precision)]


def _parameters(stack: Stack) -> Floats:
    try:
        return vector(stack.read())
    except (LookupError, ValueError):  # the model has changed shape
        return np.empty(0)
