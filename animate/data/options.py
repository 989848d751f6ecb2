"""The options that choose the data."""

from dataclasses import dataclass
from typing import Any

from animate import limits
from animate.options import Group, Kind, choice, number, option, require, text, whole

FORMULA_OPTIONS = ("function", "range", "samples", "noise")
TABLE_OPTIONS = ("x", "y", "sheet", "encoding", "decimal", "dates")


def _range(value: Any) -> tuple[float, float]:
    low, high = map(float, value.split(":") if isinstance(value, str) else value)
    require(-limits.MAGNITUDE < low < high < limits.MAGNITUDE)
    return low, high


@dataclass(frozen=True)
class DataOptions(Group):
    function: str = option(
        "sin(x)", text("FORMULA"), "the true curve: a formula in x, or step, bump, ramp or wave"
    )
    range: tuple[float, float] = option(
        (0, 6), Kind("two numbers, the lower first", _range, ("LO", "HI")), "where x is drawn from"
    )
    samples: int = option(40, whole(2, limits.ROWS), "how many points to draw")
    noise: float = option(0.1, number(0), "the standard deviation of the noise on y")
    x: str | None = option(None, text("COLUMN"), "a table's x column, by name or number from 1")
    y: str | None = option(None, text("COLUMN"), "a table's y column")
    sheet: str | None = option(None, text("SHEET"), "a workbook's sheet, by name or number from 1")
    encoding: str | None = option(None, text("NAME"), "a text table's encoding, such as cp932")
    decimal: str | None = option(
        None, choice(("point", "comma")), "the decimal mark, where a table leaves it open"
    )
    dates: str | None = option(
        None, choice(("day-first", "month-first")), "how to read 01/02/2024, where that is open"
    )
    holdout: float = option(0, number(0, 0.9), "the share of the points kept out of training")
    beyond: float = option(
        0, number(0, 10), "draw the curve past both ends of the data, by this share of its range"
    )
