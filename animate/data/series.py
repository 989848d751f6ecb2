"""One array of a user's as values, by what it holds: numbers, dates, durations or labels."""

import datetime
import numbers
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animate.arrays import Floats, days
from animate.data import times
from animate.data.labels import read_labels
from animate.data.values import Values, are_few
from animate.errors import AnimateError
from animate.model.data import Variable


def scalar(value: Any) -> Any:
    """A plain Python value, or None for any library's missing one."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        value = value.astype(f"{value.dtype.kind}8[us]")
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str):
        return value if value.strip() else None
    same = value == value  # NaN and NaT differ from themselves, and pandas' NA cannot tell
    return value if same is True or same is np.True_ else None


def read_input(name: str, array: NDArray[Any]) -> Values:
    if array.dtype.kind in "biuf":
        return Values(Variable(name), np.asarray(array, np.float64))
    if array.dtype.kind == "M":
        return Values(Variable(name, dates=True), days(array))
    if array.dtype.kind == "m":
        if np.datetime_data(array.dtype)[0] in ("Y", "M"):  # these have no exact length
            array = array.astype("m8[s]")
        return times.from_seconds(name, array / np.timedelta64(1, "s"))
    items = [scalar(each) for each in array]
    first = next((each for each in items if each is not None), None)
    written_date = isinstance(first, str) and re.match(r"\d{4}-\d\d-\d\d", first)
    try:
        if isinstance(first, datetime.date) or hasattr(first, "to_timestamp") or written_date:
            return times.from_moments(name, [_moment(each) for each in items])
        if isinstance(first, datetime.timedelta):
            return times.from_seconds(name, _seconds(items))
        if isinstance(first, datetime.time):
            return times.from_clock(name, _seconds(items))
        return Values(Variable(name), np.array(items, np.float64))
    except (TypeError, ValueError, OverflowError) as error:
        raise AnimateError(
            f"{name!r} must hold numbers, dates or durations, but: {error!s:.100}. "
            "Convert it, or leave it out."
        ) from None


def _moment(value: Any) -> datetime.datetime | None:
    if hasattr(value, "to_timestamp"):  # a period, such as a month, stands at its start
        return value.to_timestamp()
    if isinstance(value, str):
        return datetime.datetime.fromisoformat(value)
    if value is None or isinstance(value, datetime.datetime):
        return value
    return datetime.datetime.combine(value, datetime.time())


def _seconds(items: list[Any]) -> Floats:
    def length(value: Any) -> float:
        if isinstance(value, datetime.time):
            return 3600 * value.hour + 60 * value.minute + value.second + value.microsecond / 1e6
        return np.nan if value is None else value / datetime.timedelta(seconds=1)

    return np.array([length(each) for each in items])


def read_output(name: str, array: NDArray[Any]) -> Values:
    if array.dtype.kind in "bOUST":
        items = [scalar(each) for each in array.tolist()]
        if _are_labels(items):
            return read_labels(name, items)
    values = read_input(name, array)
    if values.variable.dates:
        raise AnimateError(f"{name!r} holds dates, which can only be inputs. Swap x and y.")
    return values


def _are_labels(items: list[Any]) -> bool:
    try:
        distinct = set(items) - {None}
    except TypeError:
        raise AnimateError("y holds lists. Give one number or one label for each point.") from None
    measures = (numbers.Number, datetime.date, datetime.time, datetime.timedelta)
    if all(isinstance(each, measures) and not isinstance(each, bool) for each in distinct):
        return False
    if are_few(len(distinct), len(items)) or not all(isinstance(each, str) for each in distinct):
        return True
    try:
        np.array(list(distinct), np.float64)  # many different numbers, only written as text
    except ValueError:
        return True
    return False
