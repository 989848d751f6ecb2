"""The user's own losses, and whether they are a quantity that the held-out points can share."""

import math
from array import array
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from animate.arrays import Floats, Ints
from animate.errors import AnimateError
from animate.model.run import Run
from animate.model.scores import Track
from animate.recording.readings import Reading

AGAINST_TRUTH = "mean squared error from the true curve"
MISTAKES = "share of points in the wrong class"

_UNREAD = 4096  # JAX arrays that may wait to be read

# From a task's sum over n points to what a user's loop may compute. N is the training points' n.
Measure = Callable[[Floats, int, int], Floats]
_MEASURES: dict[str, Measure] = {
    "mean {}": lambda total, n, N: total / n,
    "summed {}": lambda total, n, N: total * N / n,
    "half the mean {}": lambda total, n, N: total / n / 2,
    "half the summed {}": lambda total, n, N: total * N / n / 2,
    "root mean {}": lambda total, n, N: np.sqrt(total / n),
}


class Given:
    """Numbers that the loop passes in, at most one for each iteration."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._iterations, self._values = array("q"), array("d")
        self._unread: list[tuple[int, Any]] = []

    def add(self, iteration: int, value: Any) -> None:
        if isinstance(value, float) and not self._unread:  # a numpy loop notices even one more call
            self._iterations.append(iteration)
            self._values.append(value)
        elif hasattr(value, "block_until_ready") and self._values:
            # JAX computes ahead of Python, and reading each loss at once would make the loop wait.
            self._unread.append((iteration, value))
            if len(self._unread) == _UNREAD:
                self._catch_up()
        else:
            if self._unread:
                self._catch_up()
            self._read(iteration, value)

    def _catch_up(self) -> None:
        unread, self._unread = self._unread, []
        for iteration, value in unread:
            self._read(iteration, value)

    def _read(self, iteration: int, value: Any) -> None:
        try:
            self._values.append(value.item() if hasattr(value, "item") else value)
        except (TypeError, ValueError, RuntimeError, OverflowError):
            raise AnimateError(
                f"recorder.step takes one number as its {self._name}, not {value!r:.40}. "
                f"Try {self._name}.mean(), and give a new model as model=."
            ) from None
        self._iterations.append(iteration)

    def track(self) -> Track | None:
        """None if there is no finite number."""
        self._catch_up()
        iterations, values = np.array(self._iterations), np.array(self._values)
        latest = np.diff(iterations, append=math.inf) > 0
        iterations, values = iterations[latest], values[latest]
        values[~np.isfinite(values)] = np.nan
        return None if np.isnan(values).all() else Track(iterations, values)

    def failing_since(self) -> int | None:
        """The iteration from which no number has been finite, if the last is not."""
        self._catch_up()
        sound = np.flatnonzero(np.isfinite(self._values))
        first = sound[-1] + 1 if len(sound) else 0
        return self._iterations[first] if first < len(self._values) else None


def identify(
    own: Track | None, iterations: Ints, sums: Floats, points: int
) -> tuple[str, Measure] | None:
    """The measure that makes the user's loss out of the task's `sums` at some iterations."""
    if own is None or not points:
        return None
    shared, ours, theirs = np.intersect1d(iterations, own.iterations, True, return_indices=True)
    for name, measure in _MEASURES.items():
        agree = np.isclose(measure(sums[ours], points, points), own.values[theirs], 2e-3, 0)
        if len(shared) and agree.mean() >= 0.8:  # rounding tells on a loss that is nearly 0
            return name, measure
    return None


def with_own(run: Run, reading: Reading, own: Track | None, own_held: Track | None) -> Run:
    """A recorded run with the user's losses, or with a stand-in where the task's says nothing."""
    lacks_held = run.holdout_track is not None and own_held is None
    if reading.name == "labels" and (own is None or lacks_held):
        return _with_mistakes(run)
    if own is None:
        return run if len(run.y) else _against_truth(run)
    about = replace(run.about, own_loss=True)
    if found := identify(own, run.shown, run.scores.loss, len(run.y)):
        pattern, measure = found
        name = pattern.format("squared error" if run.classes is None else "cross-entropy")
        last = measure(run.scores.loss[-1:], len(run.y), len(run.y)).item()
        about = replace(about, loss_name=name, last_own_loss=last)
        if own_held is None and run.holdout_track and run.holdout_y is not None:
            values = measure(run.holdout_track.values, len(run.holdout_y), len(run.y))
            own_held = Track(run.holdout_track.iterations, values)
    return replace(run, about=about, track=own, own_holdout_track=own_held)


def _with_mistakes(run: Run) -> Run:
    """A model that gives only labels has no cross-entropy worth the name."""
    right, held_right = run.scores.accuracy, run.scores.holdout_accuracy
    assert right is not None
    held = None if held_right is None else Track(run.shown, 1 - held_right)
    about = replace(run.about, own_loss=True, loss_name=MISTAKES)
    return replace(run, about=about, track=Track(run.shown, 1 - right), own_holdout_track=held)


def _against_truth(run: Run) -> Run:
    if run.truth is None or np.isnan(run.truth).all():
        return run
    errors = [np.nanmean((run.state(each).grid[..., 0] - run.truth) ** 2) for each in run.shown]
    about = replace(run.about, own_loss=True, loss_name=AGAINST_TRUTH)
    return replace(run, about=about, track=Track(run.shown, np.array(errors)))
