"""How long a step is: the learning rate, over the course of a run."""

import math
from dataclasses import dataclass

import numpy as np

from animate.arrays import Floats
from animate.model.history import Architecture, flatten
from animate.model.tasks import Classification, Task

_ROWS = 512  # of a larger table, a sample gives the curvature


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

    def at(self, done: float) -> float:
        """`done` runs from 0 to 1."""
        if self.fixed:
            return self.peak
        if done < self.rise:
            return float(self.first * (self.peak / self.first) ** (done / self.rise))
        return self.peak * (1 + math.cos(math.pi * (done - self.rise) / (1 - self.rise))) / 2


def for_a_line(optimizer: str, steepest: float) -> Rate:
    """Two parameters, in 200 steps that can be told apart. `steepest` is the `curvature`."""
    peaks = {"sgd": 1.5 / steepest, "momentum": 0.2 / steepest, "rmsprop": 0.1, "adam": 0.2}
    peak = _rounded(peaks[optimizer])
    return Rate(peak, first=peak / 20, rise=0.15)


def for_descent(steepest: float, rows: int, batch: int) -> Rate:
    """Plain descent is stable below 2 / curvature, and the curvature grows as the fit sharpens."""
    return Rate(_rounded(min(1, batch / min(rows, 16)) / (steepest + 4 * rows)))


def for_adaptive(optimizer: str, architecture: Architecture, iterations: int, grows: bool) -> Rate:
    """Adam and RMSprop move every weight by about the rate, and a wide layer sums those moves."""
    hidden = architecture.sizes[1:-1]
    inner = max(hidden[:-1], default=0)
    peak = _rounded((0.08 if optimizer == "adam" else 0.01) / max(1, inner / 8))
    if not grows:
        return Rate(peak)
    # Whatever the width and the length of the run, the output starts to move at the same pace.
    first = 12 / iterations / max(hidden, default=5)
    return Rate(peak, first=min(first, peak), rise=0.6)


def curvature(task: Task, architecture: Architecture, start: Floats, x: Floats) -> float:
    """The loss's largest second derivative, by power iteration."""
    sample = x[:: math.ceil(len(x) / _ROWS)]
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


def _rounded(rate: float) -> float:
    return float(f"{rate:.2g}")
