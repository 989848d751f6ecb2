"""Points to fit, and what is known about them."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from animate.arrays import Floats, check_points, days, pair
from animate.errors import AnimateError


@dataclass(frozen=True)
class Points:
    x: Floats
    y: Floats
    xlabel: str = "x"
    ylabel: str = "y"
    dates: bool = False  # x is in days since 1970-01-01
    skipped: int = 0  # rows that lacked x or y
    truth: Callable[[Floats], Floats] | None = None
    noise: float | None = None  # its standard deviation
    span: tuple[float, float] | None = None  # the range that x was drawn from

    def __post_init__(self) -> None:
        check_points(self.x, self.y)

    @classmethod
    def complete(cls, x: Floats, y: Floats, xlabel: str, ylabel: str, dates: bool) -> Self:
        """The rows in which both x and y are there."""
        keep = np.isfinite(x) & np.isfinite(y)
        return cls(x[keep], y[keep], xlabel, ylabel, dates, skipped=int((~keep).sum()))

    @classmethod
    def from_columns(cls, x: Any, y: Any) -> Self:
        """From arrays, lists, tensors, or pandas or polars columns, whose names label the axes."""
        if _holds_dates(y):
            raise AnimateError("y holds dates. Dates can be x only: swap the two.")
        dates = _holds_dates(x)
        xs, ys = pair(_days(x) if dates else x, y)
        return cls.complete(xs, ys, _name(x) or "x", _name(y) or "y", dates)


def _name(values: Any) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) else ""


def _holds_dates(values: Any) -> bool:
    if not hasattr(values, "__iter__") or getattr(values, "ndim", 1) == 0:
        return False
    first = next((value for value in values if value is not None), None)
    return isinstance(first, datetime.date | np.datetime64)


def _days(dates: Any) -> Floats:
    array = np.asarray(dates)
    if array.dtype == object:  # numpy knows no time zones, nor pandas' missing date
        array = np.array([None if each != each else naive(each) for each in array], object)
    return days(array)


def naive(moment: Any) -> Any:
    """A moment that has a time zone, in UTC and without one. Anything else as it is."""
    if getattr(moment, "tzinfo", None) is None:
        return moment
    return moment.astimezone(datetime.UTC).replace(tzinfo=None)
