"""Whether a first row of numbers names the columns, as pandas' 0,1,2 or a run of years does."""

import numpy as np
from numpy.typing import NDArray

from animate.arrays import Floats
from animate.data.tables.cells import Row, is_value, kind
from animate.data.times import is_sorted


def numbers_are_names(body: list[Row], *, named: bool) -> bool:
    """Names are a series, and unlike the values below. `named`: a line of names stands above."""
    first = body[0]
    places = [at for at, cell in enumerate(first) if kind(cell) == "number"]
    if first in (["0"], ["", "0"]) and not named:
        return _heads_one_column(body)
    if len(places) < 2 or len(places) < sum(map(is_value, first)):
        return False
    table = np.array([[_number(row, at) for at in places] for row in body])
    top, rest = table[0], table[1:]
    steps = np.diff(top)
    if not (is_sorted(top) and np.all(steps) and np.isfinite(rest).any(axis=0).all()):
        return False
    whole = all(first[at].strip().isdecimal() for at in places)
    even = whole and np.ptp(steps) == 0
    years = whole and _are_years(top)
    if named and not (years and len(places) > 2):
        return False

    cornered = places[0] > 0  # the rows' own names stand in the first column
    if cornered and not first[0].strip() and all(row[0].strip() for row in body[1:]):
        return True
    lone_years = years and not any(map(_are_years, rest.T))
    if lone_years and even and len(places) > 2:
        return True
    if even and len(places) > (2 if years or cornered else 3):
        return not np.any(np.ptp(np.diff(rest), axis=1) == 0)
    if cornered and len(places) > 2 and _apart(top, rest).all():
        return True
    if not (years or counts_from_zero([first[at] for at in places])):
        return False

    if _writes_point_zero(body):
        return True
    onward = np.diff(table[:, 0])
    if np.all(onward[1:] > 0) and 0 <= onward[0] <= 2 * onward[1:].max():
        return bool(onward[0] == 0)  # else it is the first point of a curve
    if years:
        return lone_years
    return bool(np.all(_apart(top, rest) | np.all(rest % 1 != 0, axis=0)))


def counts_from_zero(row: Row) -> bool:
    """Whether it is what pandas writes over columns that have no names."""
    return [cell.strip() for cell in row] == [str(at) for at in range(len(row))]


def _heads_one_column(body: list[Row]) -> bool:
    """Whether a lone 0 is pandas' name for a series, which may have an index beside it."""
    if len(body[0]) > 1 or _writes_point_zero(body):
        return True
    rest = np.array([_number(row, 0) for row in body[1:]])
    rest = rest[np.isfinite(rest)]
    return bool(len(rest) and np.abs(rest).min() > np.ptp(rest))


def _writes_point_zero(body: list[Row]) -> bool:
    """If it does, a first point would have been written 0.0 as well."""
    return any(cell.endswith((".0", ",0")) for row in body[1:] for cell in row)


def _are_years(values: Floats) -> bool:
    return bool(np.nanmin(values) >= 1800 and np.nanmax(values) <= 2200)


def _apart(top: Floats, rest: Floats) -> NDArray[np.bool_]:
    """For each column, whether its top value lies well outside the others."""
    low, high = np.nanmin(rest, axis=0), np.nanmax(rest, axis=0)
    return np.maximum(low - top, top - high) > (high - low) / 2


def _number(row: Row, at: int) -> float:
    try:
        value = float(row[at].replace(",", "."))
    except (IndexError, ValueError):
        return np.nan
    return value if abs(value) < 1e300 else np.nan
