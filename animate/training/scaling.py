"""The units in which a network is trained. Its pictures are always in the data's own."""

from dataclasses import replace

import numpy as np

from animate.model.data import Data
from animate.model.history import Scaling
from animate.training.sampling import some_rows

_FAR = 10  # a standard deviation this many times that of the bulk comes from a few far points
_OFF_CENTRE = 1.8  # standard deviations


def for_a_network(data: Data) -> Scaling:
    """Standardised, but a few far points do not squeeze the rest into a dot."""
    plain = Scaling.standardising(data)
    x = np.sort(plain.x(data.x[some_rows(len(data.x), 5_000)]), axis=0)
    low, middle, high = x[len(x) // 10], x[len(x) // 2], x[-1 - len(x) // 10]
    bulk = (high - low) / 2.56  # for a normal distribution, its standard deviation
    squeezed = (bulk > 1e-9) & (bulk < 1 / _FAR)
    return replace(
        plain,
        x_mean=plain.x_mean + np.where(squeezed, middle, 0) * plain.x_spread,
        x_spread=np.where(squeezed, bulk, 1) * plain.x_spread,
    )


def for_a_line(data: Data) -> Scaling:
    """x keeps its zero if that is near, so that descent works on the slope and the intercept.

    The loss is then a slanting valley. With a far zero, as years have, the valley would be too
    narrow to get along, so a nearer one stands in.
    """
    plain = Scaling.standardising(data)
    if data.classes is not None:
        return plain  # a cross-entropy's valley is long as it is
    offset = np.clip(plain.x_mean / plain.x_spread, -_OFF_CENTRE, _OFF_CENTRE)
    return replace(
        plain,
        x_mean=plain.x_mean - offset * plain.x_spread,
        x_spread=np.hypot(1, offset) * plain.x_spread,
    )
