"""The positions along one input or two at which a picture looks at the model."""

from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.model.network import Trace
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.base import sparse


def along(axis: Axis, count: int) -> Floats:
    """Positions that are evenly spaced in the picture, from end to end of an axis."""
    even = np.geomspace if axis.kind == "log" else np.linspace
    return even(axis.low, axis.high, count, dtype=np.float64)


class Sites:
    """About `count` positions along each axis. With no axes, the marked rows `rows` (M, D).

    A run without weights is known only at its own grid or plane, so the positions are from that.
    """

    def __init__(
        self, run: Run, axes: Sequence[Axis], count: int, rows: Floats, *, dense: bool = False
    ) -> None:
        """With `dense`, some of the positions go to where the rows crowd together."""
        self._scaling = run.scaling
        if run.scaling is None:
            known = run.probes.axes[: len(axes)]
            picks = [sparse(len(each), len(each) if dense else count) for each in known]
            self.axes = [each[pick] for each, pick in zip(known, picks)]
            self._picks = np.ix_(*reversed(picks))
        elif dense:
            self.axes = [_dense(axis, count, values) for axis, values in zip(axes, rows.T)]
        else:
            self.axes = [along(axis, count) for axis in axes]
        if self.axes:
            self.shape = tuple(len(each) for each in reversed(self.axes))
            self.x = np.stack(np.meshgrid(*self.axes), axis=-1).reshape(-1, len(self.axes))
        else:
            self.shape, self.x = (len(rows),), rows

    def outputs(self, state: State) -> Floats:
        """The raw outputs (*shape, K)."""
        if self._scaling is not None:
            return state.outputs(self.x).reshape(*self.shape, -1)
        if self.axes:
            return state.grid[self._picks]
        return np.concatenate([state.points, state.holdout_points])

    def trace(self, state: State) -> Trace | None:
        """What each unit computes, with a row for each site. None without the weights."""
        if self._scaling is None or state.trained is None:
            return None
        return state.trained.forward(self._scaling.x(self.x))

    def activations(self, state: State) -> Floats:
        """Of the last hidden layer (*shape, H), for a run that has one."""
        if trace := self.trace(state):
            return trace.inputs[-1].reshape(*self.shape, -1)
        assert state.units is not None and state.hidden is not None
        if self.axes:
            return np.moveaxis(state.units.activations, 0, -1)[self._picks]
        return state.hidden


def _dense(axis: Axis, count: int, values: Floats) -> Floats:
    """Even positions, with more in each stretch that holds far more than its share of the rows."""
    edges = along(axis, count)
    crowds, _ = np.histogram(values, edges)
    parts = np.clip(crowds * count // (3 * max(len(values), 2 * count)) + 1, 1, 24)
    shares = np.concatenate([at + np.arange(each) / each for at, each in enumerate(parts.tolist())])
    return np.append(np.interp(shares, np.arange(count), edges), edges[-1])
