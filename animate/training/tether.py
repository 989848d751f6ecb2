"""Another start and another decay, for two kinds of table with classes and many inputs.

Decay towards zero leaves a few units, each facing its own way. That suits most tables. But a round
boundary needs units on every side, and a few rows cannot tell which of many ways matter. For these
the units start on every side, and the first layer decays towards that start: it is tethered.
"""

import math
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.model.history import Architecture
from animate.training.sampling import some_rows

_FEWEST_UNITS = 60
_MANY_INPUTS = 15
_ROUND_INPUTS = range(3, 51)  # more would need too many units
_ENOUGH_ROWS = 50  # in fewer, classes may look round by chance


class Tether(NamedTuple):
    first: float  # the first layer's decay, towards its start
    output: float  # the output weights' decay, towards zero
    reason: str


ROUND = Tether(30, 0.03, "the classes lie around one another")
WIDE = Tether(0.03, 3, "there are few rows for so many inputs")


def tether_for(x: Floats, y: Floats) -> Tether | None:
    """For standardised points (N, D) and their classes (N,). Most tables need none."""
    rows, inputs = x.shape
    if inputs >= _MANY_INPUTS and rows <= 2 * inputs:
        return WIDE
    if inputs in _ROUND_INPUTS and rows >= _ENOUGH_ROWS and _is_round(x, y):
        return ROUND
    return None


def _is_round(x: Floats, y: Floats) -> bool:
    """Whether distance from the centre tells much about the classes that no plane does.

    If only a few of the inputs make up that distance, free units do better: they find those few.
    """
    rows = some_rows(len(x), 2_000)
    x, y = x[rows], 1.0 * (y[rows, None] == np.arange(y.max() + 1))

    def misfit(*columns: Floats) -> float:
        """Of least squares on these columns and a constant."""
        terms = np.column_stack([np.ones(len(x)), *columns])
        return float(np.sum((terms @ np.linalg.lstsq(terms, y, rcond=None)[0] - y) ** 2))

    plane, sphere, ellipsoid = misfit(x), misfit(x, np.sum(x**2, axis=1)), misfit(x, x**2)
    return plane - sphere > max(0.1 * misfit(), 0.6 * (plane - ellipsoid))


def units_around(inputs: int) -> int:
    """A round boundary needs whole boxes of units, each with two walls for each input."""
    walls = 2 * inputs
    return walls * math.ceil(_FEWEST_UNITS / walls)


def pulls(tether: Tether, architecture: Architecture, start: Floats) -> tuple[Floats, Floats]:
    """How strongly each parameter decays, and the value that it decays towards."""
    strengths, rests = np.zeros_like(start), start.copy()
    first, output = architecture.network(strengths).layers
    first.weights[:] = first.biases[:] = tether.first
    output.weights[:] = tether.output
    architecture.network(rests).layers[-1].weights[:] = 0
    return strengths, rests
