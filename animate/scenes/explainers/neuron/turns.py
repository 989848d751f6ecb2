"""The values through which each knob is turned, to end at the one that training gave it."""

import math
from typing import NamedTuple

import numpy as np

from animate.model.activations import FUNCTIONS
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit

_GENTLE, _MIDDLING = 2.5, 12  # for such a step, the sum rises so much across the view


class Turn(NamedTuple):
    """One stage: the knobs' settings, from where it starts to where it ends."""

    name: str
    turned: list[str]
    settings: list[Knobs]


def turns(unit: OneUnit, reach: float) -> list[Turn]:
    """`reach` is a height that is plain to see, on the axis of the unit's output."""
    trained, straight = unit.trained, unit.activation == "linear"
    lifts = (
        straight and unit.hidden == 0
    )  # its bias is then in the units of y, and 0 may be far off
    weights = _weights(unit)
    stops: dict[str, list[Knobs]] = {"weight": weights[1:]}
    if len(unit.weights) == 2:
        stops["turn"] = _directions(unit)
    stops["bias"] = [{"b": each} for each in (_lifts(unit, reach) if lifts else _slides(unit))]
    now = {**weights[0], "b": trained["b"] if lifts else 0.0}
    if "v" in trained:
        now["v"] = _first_scale(unit, reach)
        stops["scale"] = [{"v": -now["v"]}]

    found = []
    for name, changes in stops.items():
        turned = list(changes[0])
        changes = [*changes, {each: trained[each] for each in turned}]
        found.append(Turn(name, turned, [now, *(now | change for change in changes)]))
        now = found[-1].settings[-1]
    return found


def _weights(unit: OneUnit) -> list[Knobs]:
    """Two other steepnesses, in the same direction."""
    spans = np.ptp(unit.ends, axis=0)
    weights = np.array([unit.trained[name] for name in unit.weights])
    if not weights.any():
        weights = 1 / spans
    rise = float(np.linalg.norm(weights * spans))
    factors = [1 / 3, 2.0]
    if np.abs(FUNCTIONS[unit.activation].value(np.array([-50.0, 50.0]))).max() <= 1:
        if rise > _MIDDLING:
            factors = [_GENTLE / rise, math.sqrt(_GENTLE / rise)]
        elif rise > 2 * _GENTLE:
            factors = [1 / 3, 4]
        else:
            factors = [_MIDDLING / rise, 4 * _MIDDLING / rise]
    return [dict(zip(unit.weights, map(_round, factor * weights))) for factor in factors]


def _directions(unit: OneUnit) -> list[Knobs]:
    """The weights of two other directions, a sixth of a circle to either side."""
    spans = np.ptp(unit.ends, axis=0)
    direction = complex(*(spans * [unit.trained[name] for name in unit.weights])) or 4
    others = (direction * np.exp(1j * angle) for angle in (np.pi / 3, -np.pi / 3))
    return [
        {"w₁": _round(each.real / spans[0]), "w₂": _round(each.imag / spans[1])} for each in others
    ]


def _slides(unit: OneUnit) -> list[float]:
    """Biases that put the bend to either side, and clear of where it starts and ends."""
    weights = np.array([unit.trained[name] for name in unit.weights])
    rise = float(np.linalg.norm(weights * np.ptp(unit.ends, axis=0))) or 4
    middle = -float(unit.ends.mean(axis=0) @ weights)
    places = [middle - 0.3 * rise, middle + 0.3 * rise]
    places.sort(key=lambda bias: -abs(bias - unit.trained["b"]))
    taken = (0, unit.trained["b"])
    clear = [bias for bias in places if min(abs(bias - each) for each in taken) > 0.12 * rise]
    return [_round(bias) for bias in clear or places[:1]]


def _lifts(unit: OneUnit, reach: float) -> list[float]:
    return [unit.trained["b"] + side * _round(0.6 * reach) for side in (1, -1)]


def _first_scale(unit: OneUnit, reach: float) -> float:
    """An output weight that is plain to see, and plainly not the trained one."""
    trained = unit.trained["v"]
    height = float(np.ptp(unit.output(unit.trained | {"v": 1}, unit.positions)))
    size = reach / height if height > 1e-9 else reach
    if 0.65 * size < abs(trained) < 1.5 * size:
        size = abs(trained) / 2
    return _round(math.copysign(size, trained))


def _round(value: float) -> float:
    return float(f"{value:.2g}")
