"""What there is to learn: the points, read once, and where the model will be looked at."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from animate.arrays import Floats
from animate.data.holdout import hold_out
from animate.data.options import DataOptions
from animate.data.points import Points
from animate.data.source import gather
from animate.errors import AnimateError
from animate.model.data import Data, Variable
from animate.model.probes import Probes, Span


@dataclass(frozen=True, eq=False)
class Problem:
    points: Points  # before any were held out
    data: Data
    probes: Probes
    tutorial: bool  # the points are the tutorial's, some perhaps held out
    random: np.random.RandomState  # after drawing the points. The starting weights come next

    @classmethod
    def of(cls, source: Any, options: DataOptions, seed: int) -> Self:
        random = np.random.RandomState(seed)
        points = gather(source, options, random)
        data = hold_out(points.data, options.holdout, seed)
        probes = Probes.over(data, _spans(points, options.beyond))
        return cls(points, data, probes, source is None and options.is_classic, random)

    @property
    def truth(self) -> Callable[[Floats], Floats] | None:
        return self.points.truth

    def sampled(self) -> Self:
        """With only the rows that pictures mark."""
        data, rows, held = self.data, self.probes.marked, self.probes.holdout_marked
        data = replace(data, x=data.x[rows], y=data.y[rows])
        if data.holdout_x is not None and data.holdout_y is not None:
            data = replace(data, holdout_x=data.holdout_x[held], holdout_y=data.holdout_y[held])
        probes = Probes(self.probes.axes, np.arange(len(rows)), np.arange(len(held)))
        return replace(self, data=data, probes=probes)


def _spans(points: Points, beyond: float) -> list[Span] | None:
    """None leaves the choice to the probes."""
    inputs, x = points.data.inputs, points.data.x
    if len(inputs) > 2 and beyond:
        raise AnimateError(
            f"--beyond widens a picture of one or two inputs, and this has {len(inputs)}. "
            "Leave it out."
        )
    if len(inputs) > 1 and not beyond:
        return None
    return [
        _widened(points.span or (column.min(), column.max()), variable, beyond)
        for variable, column in zip(inputs, x.T)
    ]


def _widened(span: Span, variable: Variable, share: float) -> Span:
    low, high = span
    if variable.scale == "log":
        factor = min(high / low, 1e15) ** share
        return low / factor, high * factor
    return low - share * (high - low), high + share * (high - low)
