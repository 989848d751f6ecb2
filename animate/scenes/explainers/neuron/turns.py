"""The round values through which each knob is turned, chosen so that its effect is plain to see.

They are for showing, and not the run's. The last stage moves all the knobs to the trained values.
"""

import math
from typing import NamedTuple

import numpy as np

from animate.scenes.explainers.neuron.unit import Knobs, OneUnit

_RISE = 9  # of the sum across the view, at the first weight: enough to show the whole of a bend
_STEEPNESSES = (1, 0.3, 2)  # as multiples of that
_DIRECTIONS = (40, 110, -15)  # degrees, for two inputs
_SCALES = (1, 0.4, -1)


class Turn(NamedTuple):
    """One stage: the settings of all the knobs, from where it starts to where it ends."""

    name: str
    turned: list[str]
    settings: list[Knobs]


def turns(unit: OneUnit, reach: float) -> list[Turn]:
    """`reach` is a height that is plain to see, on the axis of the unit's output."""
    # With no bend and no output weight, the sum is itself the output, in the data's units.
    bare = unit.activation == "linear" and "v" not in unit.trained
    rise = reach if bare else _RISE
    first = _weights(unit, rise, _DIRECTIONS[0])
    stops = {"weight": [_times(first, each) for each in _STEEPNESSES]}
    steep = weights = stops["weight"][-1]
    if len(unit.weights) == 2:
        others = (_weights(unit, rise * _STEEPNESSES[-1], angle) for angle in _DIRECTIONS[1:])
        stops["turn"] = [steep, *others]
        weights = stops["turn"][-1]
    biases = _lifts(unit, reach) if bare else _slides(unit, weights)
    stops["bias"] = [{"b": each} for each in biases]
    if "v" in unit.trained:
        height = np.ptp(unit.output(steep | {"b": 0, "v": 1}, unit.corners_and_middle))
        scale = {"v": _round(reach / (height or 1))}
        stops["scale"] = [_times(scale, each) for each in _SCALES]

    now = first | stops["bias"][0] | stops.get("scale", [{}])[0]
    found = []
    for name, changes in stops.items():
        found.append(Turn(name, list(changes[0]), [now | change for change in changes]))
        now = found[-1].settings[-1]
    return found


def _weights(unit: OneUnit, rise: float, degrees: float) -> Knobs:
    """Those with which the sum rises so much across the view, in this direction on a plane."""
    spans = np.ptp(unit.inputs(unit.corners_and_middle), axis=0)
    angle = math.radians(degrees)
    shares = [1.0] if len(spans) == 1 else [math.cos(angle), math.sin(angle)]
    return dict(zip(unit.weights, map(_round, rise * np.array(shares) / spans)))


def _slides(unit: OneUnit, weights: Knobs) -> list[float]:
    """0, and biases that put the bend halfway to either edge: to the nearer edge first."""
    sums = unit.sum(weights | {"b": 0}, unit.corners_and_middle)
    edges = sorted([sums.min(), sums.max()], key=abs)
    return [0, *(_round(-edge / 2) for edge in edges)]


def _lifts(unit: OneUnit, reach: float) -> list[float]:
    """About the trained bias, which may be far from 0, and one to either side of it."""
    step = _round(0.6 * reach)
    middle = step * round(unit.trained["b"] / step)
    return [middle, middle - step, middle + step]


def _times(knobs: Knobs, factor: float) -> Knobs:
    return {name: factor * value for name, value in knobs.items()}


def _round(value: float) -> float:
    return float(f"{value:.1g}")
