"""How long a step is: the learning rate, over the course of a run."""

import math
from dataclasses import dataclass, replace

import numpy as np

from animate.arrays import Floats
from animate.model.history import Architecture, flatten
from animate.model.network import Network
from animate.model.tasks import Classification, Task
from animate.training.sampling import some_rows


@dataclass(frozen=True)
class Rate:
    """It grows exponentially from `first` to `peak`, then falls to zero along a cosine.

    The first rough fit takes few steps and the details take many. A rate that grows gives each
    about the same time on the screen.
    """

    peak: float
    first: float = 0.0
    rise: float = 0.0  # the share of the run over which it grows
    fixed: bool = False
    braked: bool = False  # by a `Brake`

    def at(self, done: float) -> float:
        """`done` runs from 0 to 1."""
        if self.fixed:
            return self.peak
        if done < self.rise:
            return float(self.first * (self.peak / self.first) ** (done / self.rise))
        return self.peak * (1 + math.cos(math.pi * (done - self.rise) / (1 - self.rise))) / 2


class Brake:
    """Shortens the steps as soon as the loss jumps, and then slowly lets go.

    Near a minimum Adam's steps keep their length while the valley narrows. They begin to overshoot,
    each by more than the last, and the loss would show a spike that says nothing about learning.
    """

    def __init__(self) -> None:
        self._ceiling = self._loss = math.inf

    def allow(self, rate: float, loss: float) -> float:
        """As much of this rate as is safe, now that the loss has come to this."""
        if loss > 1.002 * self._loss:
            self._ceiling = 0.9 * min(rate, self._ceiling)
        else:
            self._ceiling *= 1.004
        self._loss = loss
        return min(rate, self._ceiling)


def for_a_bowl(optimizer: str, steepest: float, rows: int, batch: int) -> Rate:
    """With no hidden layer the loss is one bowl, and never more curved than `steepest`.

    The rate starts low, so that the first steps can be told apart.
    """
    stable = _trust(rows, batch) / steepest
    peaks = {"sgd": 1.5 * stable, "momentum": 0.2 * stable, "rmsprop": 0.2, "adam": 0.2}
    peak = _rounded(peaks[optimizer])
    return Rate(peak, first=peak / 20, rise=0.15)


def for_descent(steepest: float, rows: int, batch: int) -> Rate:
    """Plain descent is stable below 2 / curvature, and the curvature grows as the fit sharpens."""
    return Rate(_rounded(_trust(rows, batch) / (steepest + 4 * rows)))


def for_adaptive(optimizer: str, pull: float, rows: int, batch: int) -> Rate:
    """Adam and RMSprop move every weight by about the rate. `pull` is the `leverage`."""
    peak = _rounded((0.05 if optimizer == "adam" else 0.01) / pull)
    return Rate(peak, braked=batch == rows)  # a batch's loss jumps by chance


def growing(rate: Rate, iterations: int, explained: float, task: Task) -> Rate:
    """An adaptive rate that starts low. `explained` is the share of y's variance that will be fit.

    Whatever the length of the run and the way to go, the output sets off at the same pace.
    """
    way_to_go = math.sqrt(max(explained, 0.015))  # in standard deviations of y
    first = rate.peak * min(1, 10 * way_to_go / iterations)
    # Adam divides by gradients that it saw long ago, so a curve's last details need a high rate.
    boost = 4 if rate.braked and not isinstance(task, Classification) else 1
    return replace(rate, peak=_rounded(boost * rate.peak), first=first, rise=0.68)


def leverage(network: Network, x: Floats) -> float:
    """How far the output moves when all the weights do, as a multiple of what 20 sigmoids give.

    A layer sums the moves of its weights, each times its input.
    """
    hidden = network.forward(x[some_rows(len(x), 512)]).outputs[:-1]
    if not hidden:
        return 0.25
    *inner, last = (float(np.abs(outputs).sum(axis=1).mean()) for outputs in hidden)
    # An inner layer's move is multiplied again by the weights after it.
    return max(1, last / 10.5, sum(inner) / 2)


def curvature(task: Task, architecture: Architecture, start: Floats, x: Floats) -> float:
    """The loss's largest second derivative, by power iteration."""
    sample = x[some_rows(len(x), 512)]
    # Of one point's loss by its output: 2 for a square, and for a cross-entropy at most this.
    by_output = 2.0
    if isinstance(task, Classification):
        by_output = 0.25 if task.outputs == 1 else 0.5
    prediction = architecture.network(start).forward(sample).prediction
    direction = np.random.default_rng(0).uniform(size=len(start))
    size = np.linalg.norm(direction)
    for _ in range(12):
        network = architecture.network(start + 1e-6 * direction / size)
        trace = network.forward(sample)
        _, gradients = network.backward(trace, by_output * (trace.prediction - prediction))
        direction = flatten(gradients) / 1e-6
        size = np.linalg.norm(direction)
    return float(size) * len(x) / len(sample)


def _trust(rows: int, batch: int) -> float:
    """From 0 to 1. A few rows may point far from the gradient of all, so they step less far."""
    return min(1, batch / min(rows, 16))


def _rounded(rate: float) -> float:
    return float(f"{rate:.2g}")
