"""Whether an input is drawn, and learned, on a log axis."""

from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.data import Data


def choose_scale(data: Data, xscale: str | None) -> Data:
    """The scale that was asked for. Or else a log axis for one input that spans decades."""
    if xscale is None and len(data.inputs) == 1:
        variable, x = data.inputs[0], data.x[:, 0]
        if not variable.dates and _spans_decades(x):
            remark = (
                f"{variable.name!r} spans {np.ptp(np.log10(x)):.0f} decades, so its axis is "
                "logarithmic. Add --xscale linear for a linear one."
            )
            data, xscale = replace(data, remarks=(*data.remarks, remark)), "log"
    if xscale != "log":
        return data
    for variable, least in zip(data.inputs, data.x.min(axis=0)):
        if variable.dates or least <= 0:
            holds = "dates" if variable.dates else f"{least:g}"
            raise AnimateError(
                f"--xscale log needs numbers above zero, but {variable.name!r} holds {holds}. "
                "Leave it out."
            )
    return replace(data, inputs=tuple(replace(each, scale="log") for each in data.inputs))


def _spans_decades(x: Floats) -> bool:
    """Whether the points crowd at the left of a linear axis, and a log axis spreads them out.

    Even steps from 1 to 1,000 do not, and nor does a cluster with one far point.
    """
    if x.min() <= 0 or x.max() < 100 * x.min():
        return False
    linear, log = _crowding(x), _crowding(np.log(x))
    if linear <= 0.4 or log >= 0.6 * linear:
        return False
    steps = np.diff(np.unique(x))
    evenly_stepped = len(steps) > 4 and np.mean(np.isclose(steps, np.median(steps), 0.01, 0)) > 0.8
    return not evenly_stepped


def _crowding(x: Floats) -> float:
    """How far the points are from lying evenly along their axis, from 0 to 1."""
    places = (np.sort(x) - x.min()) / np.ptp(x)
    return float(np.abs(places - np.linspace(0, 1, len(x))).max())
