"""How well a model does as it trains."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from animate.arrays import Floats, Ints
from animate.model.data import Data
from animate.model.history import latest
from animate.model.tasks import Classification, Task


class Score(NamedTuple):
    """One state, over all the points. A loss is the task's sum, and an accuracy is from 0 to 1."""

    loss: float
    accuracy: float | None = None
    holdout_loss: float | None = None
    holdout_accuracy: float | None = None

    @classmethod
    def of(cls, data: Data, outputs: Callable[[Floats], Floats]) -> Self:
        """`outputs` gives the raw outputs (N, K) at points (N, D)."""
        held = None if data.holdout_x is None else outputs(data.holdout_x)
        return cls.judging(data, outputs(data.x), held)

    @classmethod
    def judging(cls, data: Data, outputs: Floats, held: Floats | None) -> Self:
        """From the raw outputs at the training points, and at any held-out ones."""
        trained = _judge(data.task, outputs, data.y)
        if held is None or data.holdout_y is None:
            return cls(*trained)
        return cls(*trained, *_judge(data.task, held, data.holdout_y))


def _judge(task: Task, outputs: Floats, y: Floats) -> tuple[float, float | None]:
    if isinstance(task, Classification):
        return task.loss(outputs, y), float(np.mean(task.decide(outputs) == y))
    return task.loss(outputs, y), None


@dataclass(frozen=True, eq=False)
class Scores:
    """A Score for each of the S iterations shown."""

    loss: Floats  # (S,), as are the rest
    accuracy: Floats | None = None
    holdout_loss: Floats | None = None
    holdout_accuracy: Floats | None = None

    @classmethod
    def stack(cls, scores: Sequence[Score]) -> Self:
        loss, *rest = zip(*scores)
        return cls(np.array(loss), *(None if each[0] is None else np.array(each) for each in rest))

    def __getitem__(self, position: int) -> Score:
        rest = (self.accuracy, self.holdout_loss, self.holdout_accuracy)
        known = (None if each is None else float(each[position]) for each in rest)
        return Score(float(self.loss[position]), *known)


@dataclass(frozen=True, eq=False)
class Track:
    """A number at each of some iterations. NaN is a gap: the number was not finite there."""

    iterations: Ints
    values: Floats

    def at(self, iteration: int) -> float:
        """The latest value."""
        return float(self.values[latest(self.iterations, iteration)])


class LossTracks(NamedTuple):
    """What a plot of the loss draws on one axis. Both tracks are the same quantity."""

    training: Track
    held_out: Track | None  # a sum is scaled to the number of training points
    own: bool  # the quantity is the user's own loss, and not the task's sum
