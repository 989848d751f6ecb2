"""Moments, times of day and durations, as numbers on an axis."""

import datetime
from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats
from animate.data.values import Values
from animate.model.data import Variable

DAY = 86_400  # seconds
EPOCH = datetime.datetime(1970, 1, 1)


def from_moments(name: str, moments: Sequence[datetime.datetime | None]) -> Values:
    """Days since 1970 by the first moment's clock: its noon stays noon, and no hour comes twice."""
    offsets = (each.utcoffset() for each in moments if each is not None)
    offset = next((each for each in offsets if each is not None), datetime.timedelta(0))
    zoned = EPOCH.replace(tzinfo=datetime.timezone(offset))
    seconds = [
        np.nan if each is None else (each - (zoned if each.tzinfo else EPOCH)).total_seconds()
        for each in moments
    ]
    return Values(Variable(name, dates=True), np.array(seconds, np.float64) / DAY)


def from_clock(name: str, seconds: Floats) -> Values:
    """Times of day. Those that run on in order through midnight go into the next day."""
    known = np.isfinite(seconds)
    running = seconds.copy()
    running[known] = np.unwrap(seconds[known], period=DAY)
    if not is_sorted(running[known]) or np.array_equal(running[known], seconds[known]):
        return Values(Variable(name, dates=True), seconds / DAY)
    running -= np.nanmin(running) // DAY * DAY
    remark = f"The times in {name!r} pass midnight, and are drawn in the order of their rows."
    return Values(Variable(name, dates=True), running / DAY, remarks=(remark,))


def from_seconds(name: str, seconds: Floats) -> Values:
    """Durations, in a unit that joins the name."""
    unit, size = _unit(np.abs(seconds[np.isfinite(seconds)]))
    return Values(Variable(f"{name} ({unit})"), seconds / size)


def is_sorted(values: Floats) -> bool:
    """Whether the values only rise, or only fall."""
    steps = np.diff(values)
    return bool(np.all(steps >= 0) or np.all(steps <= 0))


def _unit(seconds: Floats) -> tuple[str, float]:
    """The unit that they were counted in, or else one that keeps the numbers short."""
    longest = seconds.max(initial=0)
    for unit, size, too_many in (("d", DAY, 20 * DAY), ("h", 3600, DAY), ("min", 60, DAY)):
        if longest > too_many or (longest and np.all(seconds % size == 0)):
            return unit, size
    if 0 < longest < 1:
        return ("µs", 1e-6) if longest < 1e-3 else ("ms", 1e-3)
    return "s", 1
