"""The points at which a model is looked at: a grid or a plane, and some of the data's rows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from animate.arrays import Floats, Ints
from animate.model.data import Data, Variable

GRID = 256  # even points along one input
PLANE = 96  # along each of two
MARKED = 2_000  # rows that pictures mark one by one

_MARGIN = 0.08  # of the data's range, around a plane
_FINEST = 4_096  # points in a refined grid
_VISIBLE = 1e-3  # of a curve's height: about half a pixel

Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Probes:
    axes: tuple[Floats, ...]  # increasing positions along one input or two; none for more
    marked: Ints  # (M,) positions in data.x
    holdout_marked: Ints  # positions in data.holdout_x

    @classmethod
    def over(cls, data: Data, spans: Sequence[Span] | None = None, side: int = PLANE) -> Self:
        """`spans` gives each input's (low, high). By default they take in all the points."""
        axes = []
        if len(data.inputs) <= 2:
            count = GRID if len(data.inputs) == 1 else side
            for variable, span in zip(data.inputs, spans or _spans(data)):
                even = np.geomspace if variable.scale == "log" else np.linspace
                axes.append(even(*span, count, dtype=np.float64))
        classes = data.classes is not None
        held = np.empty(0) if data.holdout_y is None else data.holdout_y
        return cls(tuple(axes), _some_rows(data.y, classes), _some_rows(held, classes))

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one number at each point of the grid (G,), or of the plane (up, across)."""
        return tuple(len(axis) for axis in reversed(self.axes)) or (0,)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def grid(self, data: Data) -> Floats:
        """The points (G, D) of the grid, or of the plane row by row from the bottom."""
        if not self.axes:
            return data.x[:0]
        return np.stack(np.meshgrid(*self.axes), axis=-1).reshape(-1, len(self.axes))

    def all(self, data: Data) -> Floats:
        """The grid's points, then the marked rows, then the marked held-out rows."""
        held = data.x if data.holdout_x is None else data.holdout_x
        return np.concatenate([self.grid(data), data.x[self.marked], held[self.holdout_marked]])

    def refined(self, data: Data, outputs: Callable[[Floats], Floats]) -> Self:
        """For one input, with data points added to the grid wherever the curve would miss them."""
        if len(self.axes) != 1:
            return self
        grid, warp = self.axes[0], _warp(data.inputs[0])
        x = np.sort(self.all(data)[len(grid) :, 0])
        x = x[(x > grid[0]) & (x < grid[-1])]
        exact, drawn = (data.task.read(outputs(each[:, None])) for each in (x, grid))
        exact, drawn = np.atleast_2d(exact.T), np.atleast_2d(drawn.T)  # a row for each curve
        allowed = _VISIBLE * np.ptp(exact) + 1e-12 * np.abs(exact).max() if len(x) else 0
        while len(grid) < _FINEST:
            joined = [np.interp(warp(x), warp(grid), curve) for curve in drawn]
            missed = np.flatnonzero(np.abs(joined - exact).max(axis=0) > allowed)
            missed = missed[~np.isin(x[missed], grid)]
            if not len(missed):
                break
            # One new point in each stretch of the grid that misses any: the middle one of them.
            places = grid.searchsorted(x[missed])
            places, first, count = np.unique(places, return_index=True, return_counts=True)
            added = missed[first + count // 2]
            grid = np.insert(grid, places, x[added])
            drawn = np.insert(drawn, places, exact[:, added], axis=1)
        return replace(self, axes=(grid,))


def _warp(variable: Variable) -> Callable[[Floats], Floats]:
    """From an input's values to positions along its axis."""
    return np.log10 if variable.scale == "log" else np.asarray


def _spans(data: Data) -> list[Span]:
    x = data.x if data.holdout_x is None else np.concatenate([data.x, data.holdout_x])
    margin = _MARGIN if len(data.inputs) == 2 else 0
    spans = []
    for variable, low, high in zip(data.inputs, x.min(axis=0), x.max(axis=0)):
        if variable.scale == "log":
            factor = (high / low) ** margin
            spans.append((low / factor, high * factor))
        else:
            spans.append((low - margin * (high - low), high + margin * (high - low)))
    return spans


def _some_rows(y: Floats, classes: bool) -> Ints:
    """Every row of a small table. Of a large one a fair sample, in which each class is seen."""
    if len(y) <= MARKED:
        return np.arange(len(y))
    order = np.random.default_rng(0).permutation(len(y))
    if classes:
        _, firsts = np.unique(y[order], return_index=True)
        order = np.concatenate([order[firsts], np.delete(order, firsts)])
    return np.sort(order[:MARKED])
