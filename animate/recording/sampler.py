"""Keeping what a model gives at the probes, where its weights cannot be kept."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats, plain
from animate.errors import AnimateError
from animate.model.data import Data
from animate.model.scores import Score
from animate.recording.adapters.base import Adapter
from animate.recording.extras import UNITS_FORM, Extras
from animate.recording.last_layer import LastLayer
from animate.recording.looks import FEWEST, Diverged, Look, check_finite
from animate.recording.readings import Reading
from animate.recording.stack import Stack


@dataclass(frozen=True, eq=False)
class Sampler:
    adapter: Adapter
    extras: Extras
    data: Data
    points: Floats  # the grid's, and then the marked rows
    on_grid: int
    readings: Mapping[str, Reading]

    def look(self, iteration: int) -> Look:
        adapter, units, last = self.adapter, self.extras.units, None
        with adapter.undisturbed(units):
            if units:
                outputs = adapter.outputs(self.points)
                last = self._last_layer(*self.extras.units_at(self.points))
            else:
                outputs, seen = adapter.watch(self.points)
                if seen and seen.inputs and seen.last:
                    last = self._last_layer(seen.inputs[-1], *seen.last)
            check_finite(outputs)
            scores = self._scores(adapter.outputs)
        if units and last and not last.ending(outputs, adapter.precision):
            raise AnimateError(
                f"What units(x) returns does not add up to the model's output. {UNITS_FORM}"
            )
        for score in scores.values():
            if not np.isfinite(score.loss + (score.holdout_loss or 0)):
                raise Diverged
        return Look(iteration, outputs=outputs, last_layer=last, scores=scores)

    def from_weights(self, look: Look, stack: Stack) -> Look:
        """A look that holds parameters, as if its outputs had been sampled."""
        parameters, last = look.parameters, None
        assert parameters is not None
        network = stack.architecture.network(parameters)
        if len(network.layers) > 1:
            hidden = network.forward(stack.scaling.x(self.points)).inputs[-1]
            last = self._last_layer(hidden, network.layers[-1].weights, network.layers[-1].biases)
        outputs = stack.outputs(parameters, self.points)
        scores = self._scores(lambda x: stack.outputs(parameters, x))
        return replace(look, parameters=None, outputs=outputs, last_layer=last, scores=scores)

    def _last_layer(self, hidden: Any, weights: Any, biases: Any) -> LastLayer | None:
        hidden = plain(hidden)
        if hidden.size != len(self.points) * len(weights):
            return None
        hidden = hidden.reshape(len(self.points), len(weights))
        if self.data.classes is None and len(self.data.inputs) == 1:
            hidden = hidden[: self.on_grid]  # a curve's pictures need no more
        if limits.CURVE_VALUES // max(hidden.size, 1) < FEWEST:
            return None
        # Most of a look is these, so they are kept no wider than the model made them.
        width = np.float32 if hidden.itemsize <= 4 else np.float64
        return LastLayer(hidden.astype(width), weights.astype(float), biases.astype(float))

    def _scores(self, outputs: Callable[[Floats], Floats]) -> dict[str, Score]:
        data = self.data
        rows = len(data.y) + (0 if data.holdout_y is None else len(data.holdout_y))
        if len(self.points) - self.on_grid == rows:
            return {}
        trained = outputs(data.x)
        held = None if data.holdout_x is None else outputs(data.holdout_x)
        scores = {}
        for name, reading in self.readings.items():
            raw_held = None if held is None else reading.raw(held)
            scores[name] = Score.judging(reading.data, reading.raw(trained), raw_held)
        return scores
