"""Snapshots of a model while someone's loop trains it."""

import math
import warnings
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats, check_points, pair
from animate.errors import AnimateError
from animate.model.about import About
from animate.model.data import Data, Variable
from animate.model.probes import GRID, Probes
from animate.model.run import Run
from animate.model.samples import Sample, Samples
from animate.model.scores import Scores, Track
from animate.recording.adapters import adapt
from animate.recording.adapters.base import Units
from animate.recording.journal import capacity
from animate.recording.options import EVERY, SNAPSHOTS, RecordingOptions
from animate.recording.schedule import ByChange


@dataclass(slots=True)
class _Snapshot:
    iteration: int
    fit: Floats
    units: Units | None
    losses: list[float]  # on the training points, and on the validation points


class Recorder:
    """Make one before your loop, call `step()` after each update, and render its `run`.

    `model` is a PyTorch module, a Keras model, a scikit-learn regressor or any function from x
    to y. `every`, `pace` and `snapshots` are as on the command line; `at` names the iterations
    instead. `validation` is a pair (x, y), and `range` is the (low, high) of x to draw. For a model
    whose hidden units cannot be found, `units(x)` returns (activations (N, H), weights (H,), bias).

        recorder = Recorder(x, y, model, every=100)
        for _ in range(3000):
            ...
            recorder.step()
        animate.render(recorder.run, scene="fit").save("fit.gif")
    """

    def __init__(
        self,
        x: Any,
        y: Any,
        model: Any,
        every: int | None = None,
        *,
        pace: str = "even",
        snapshots: int | None = None,
        at: Iterable[int] | None = None,
        validation: tuple[Any, Any] | None = None,
        range: tuple[float, float] | None = None,
        units: Callable[[Any], tuple[Any, Any, Any]] | None = None,
    ) -> None:
        self._options = RecordingOptions(every, pace, snapshots)
        self._every = self._options.every or (1 if snapshots else EVERY)
        self._at = None if at is None else [*sorted(set(at)), math.inf]
        self._sets = [pair(x, y), *([] if validation is None else [pair(*validation)])]
        all_x, all_y = (np.concatenate(each) for each in zip(*self._sets))
        check_points(all_x, all_y)
        low, high = (all_x.min(), all_x.max()) if range is None else range
        self._grid = np.linspace(low, high, GRID)
        self._x, self._y = np.concatenate([self._grid, all_x]), all_y
        self._adapter = adapt(model, x, units)
        self._iteration, self._next = 0, 0.0
        self._snapshots: list[_Snapshot] = []
        self._given, self._given_at = array("d"), array("q")
        self._diverged: int | None = None
        self.watchers: list[Callable[[], None]] = []  # each is called after every snapshot
        self._record()

    def step(self, loss: Any = None) -> None:
        """Count one update.

        `loss` is the one that this update was computed from, so it belongs to the iteration
        before: the first call's is the loss of iteration 0.
        """
        if loss is not None:
            try:
                value = float(loss.item() if hasattr(loss, "item") else loss)
            except (TypeError, ValueError, RuntimeError):
                raise AnimateError(
                    "recorder.step(loss) takes one number. Try loss.mean()."
                ) from None
            if math.isfinite(value):
                self._given.append(value)
                self._given_at.append(self._iteration)
            else:
                self._note_divergence()
        self._iteration += 1
        if self._iteration >= self._next:
            self._record()

    def callback(self) -> Any:
        """A Keras callback that steps after each batch: `model.fit(..., callbacks=[it])`."""
        from animate.recording.adapters.keras import Stepping

        return Stepping(self._advance)

    @property
    def run(self) -> Run:
        """What has been recorded so far, ending with the model as it is now."""
        shots = list(self._snapshots)
        if (not shots or shots[-1].iteration < self._iteration) and (now := self._look()):
            shots.append(now)
        if not shots:
            raise AnimateError(
                "Nothing has been recorded: the model is not fitted yet, or gives only NaN. "
                "Call recorder.step() after each update."
            )
        if self._options.pace == "change" and self._at is None:
            shots = _spread(shots, self._options.snapshots or SNAPSHOTS)
        iterations = np.array([shot.iteration for shot in shots])
        losses = np.array([shot.losses for shot in shots]).T
        (x, y), *held = self._sets
        held_x, held_y = (held[0][0][:, None], held[0][1]) if held else (None, None)
        data = Data(x[:, None], y, (Variable("x"),), Variable("y"), None, held_x, held_y)
        probes = Probes.over(data, [(self._grid[0], self._grid[-1])])
        places, samples = probes.all(data), []
        for shot in shots:
            sample = Sample(np.interp(places, self._grid, shot.fit))
            if units := shot.units:
                bias = np.array([units.bias])
                sample = Sample(sample.outputs, units.activations.T, units.weights[:, None], bias)
            samples.append(sample)
        given = Track(np.array(self._given_at), np.array(self._given))
        return Run(
            data,
            About(
                self._adapter.name,
                pace=self._options.pace,
                own_loss=bool(self._given),
                diverged=self._diverged,
            ),
            probes,
            iterations,
            iterations,
            Scores(losses[0], holdout_loss=losses[1] if held else None),
            given if self._given else Track(iterations, losses[0]),
            samples=Samples.stack(samples),
            holdout_track=Track(iterations, losses[1]) if held else None,
        )

    def _advance(self, updates: int) -> None:
        self._iteration += updates - 1
        self.step()

    def _following(self) -> float:
        """The iteration of the next snapshot."""
        now = self._iteration
        if self._at is not None:
            return self._at[bisect_right(self._at, now)]
        if not self._snapshots and self._diverged is None:  # it has no output before an update
            return now + 1
        # For pace "change": every iteration at first, then ever fewer, 200 for each e-fold.
        every = max(1, now // 200) if self._options.pace == "change" else self._every
        return now - now % every + every

    def _record(self) -> None:
        if shot := self._look():
            self._snapshots.append(shot)
            self._thin(capacity(len(shot.units.weights) if shot.units else 0))
        self._next = self._following()
        for watcher in self.watchers if shot else ():
            watcher()

    def _thin(self, room: int) -> None:
        """Keep memory bounded, however long the loop runs."""
        wanted = self._options.snapshots
        if self._at is not None:
            return
        if self._options.pace == "change":
            most = min(room, 4 * (wanted or SNAPSHOTS))
            if len(self._snapshots) > most:
                self._snapshots = _spread(self._snapshots, max(2, 3 * most // 4))
        elif len(self._snapshots) > min(room, wanted or room):
            self._every *= 2
            # The first in each longer period: under Keras, steps may come several at a time.
            periods = groupby(self._snapshots, lambda each: each.iteration // self._every)
            self._snapshots = [next(shots) for _, shots in periods]

    def _look(self) -> _Snapshot | None:
        if not (self._snapshots or self._adapter.ready()):
            return None
        rows = self._adapter.rows
        with self._adapter.undisturbed(), np.errstate(all="ignore"):
            # A call costs far more than a row, so the first points go along with the grid.
            fit, first, units = self._adapter.look(self._x[: GRID + rows], GRID)
            rest = (
                self._x[start : start + rows] for start in range(GRID + rows, len(self._x), rows)
            )
            errors = np.concatenate([first, *map(self._adapter.predict, rest)]) - self._y
            count = len(self._sets[0][0])
            losses = [float(part.dot(part)) for part in (errors[:count], errors[count:])]
            if not sum(losses) + fit.dot(fit) < limits.MAGNITUDE**2.5:
                self._note_divergence()
                return None
        return _Snapshot(self._iteration, fit, units, losses)

    def _note_divergence(self) -> None:
        if self._diverged is None:
            self._diverged = self._iteration
            warnings.warn(
                f"The model diverged: its output or loss is not finite at iteration "
                f"{self._iteration:,}. Only finite states are recorded. Lower the learning rate.",
                stacklevel=2,
            )


def _spread(shots: list[_Snapshot], count: int) -> list[_Snapshot]:
    by_iteration = {shot.iteration: shot for shot in shots}
    chosen = ByChange(count).choose(list(by_iteration), lambda at: by_iteration[at].fit)
    return [by_iteration[at] for at in chosen]
