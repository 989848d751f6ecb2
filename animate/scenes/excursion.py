"""Keeping a curve in view while it is far from the data: at the start, or as it blows up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.axis import Axis
from animate.model.history import latest

_NEAR = 0.12  # a curve has arrived once it strays from the view by less than this share of it
_FARTHEST = 30  # a curve that blows up is followed for this many heights of the view

Curve = Callable[[int], Floats]  # at an iteration


@dataclass(frozen=True, eq=False)
class Excursion:
    """From each of `steps` on, the view takes in a stretch of y. One of NaN adds nothing."""

    steps: Ints
    stretches: Floats  # (len(steps), 2)


def opening(view: Axis, steps: Ints, curve: Curve) -> Excursion:
    """The view opens wide enough for the untrained curve, and only narrows after that."""
    slack = _NEAR * (view.high - view.low)
    ends: list[tuple[float, float]] = []
    for step in steps[:-1].tolist():
        y = curve(step)
        if ends and view.low - slack < y.min() and y.max() < view.high + slack:
            break
        ends.append((y.min(), y.max()))
    lows, highs = np.reshape(ends, (-1, 2))[::-1].T
    stretches = np.column_stack([np.minimum.accumulate(lows), np.maximum.accumulate(highs)])
    return Excursion(steps[: len(ends) + 1], np.vstack([stretches[::-1], (np.nan, np.nan)]))


def runaway(view: Axis, steps: Ints, curve: Curve) -> Excursion:
    """The view widens with each swing, until the data would be lost in it."""
    ends = np.array([(y.min(), y.max()) for y in map(curve, steps.tolist())])
    reach = _FARTHEST * (view.high - view.low)
    near = (ends[:, 0] > view.low - reach) & (ends[:, 1] < view.high + reach)
    near[:2] = True
    ends[~near] = ends[0]
    lows, highs = np.minimum.accumulate(ends[:, 0]), np.maximum.accumulate(ends[:, 1])
    return Excursion(steps, np.column_stack([lows, highs]))


def widened(view: Axis, excursions: Sequence[Excursion], step: int) -> Axis:
    low, high = view.low, view.high
    for excursion in excursions:
        bottom, top = excursion.stretches[latest(excursion.steps, step)].tolist()
        margin = 0.04 * (max(top, high) - min(bottom, low))
        if bottom < view.low:
            low = min(low, bottom - margin)
        if top > view.high:
            high = max(high, top + margin)
    return replace(view, low=low, high=high)
