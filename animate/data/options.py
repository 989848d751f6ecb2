"""The options that choose the data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from animate import limits
from animate.data.datasets import DATASETS
from animate.data.values import TASKS
from animate.options import Group, Kind, choice, number, option, pairs, require, spell, text, whole

CURVE_SAMPLES, NOISE = 40, 0.1  # the tutorial's

_COLUMN = text("COLUMN", 100_000)


def _range(value: Any) -> tuple[float, float]:
    low, high = map(float, value.split(":") if isinstance(value, str) else value)
    require(-limits.MAGNITUDE < low < high < limits.MAGNITUDE)
    return low, high


def _columns(value: Any) -> str:
    """Kept as one text: only the table can tell which commas are part of a name."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    keys = [_COLUMN.convert(each) for each in (value if several else [value])]
    require(keys)
    return ",".join(keys)


def _codes(value: Any) -> str:
    codes = spell(value).replace(" ", "").lower()
    return codes if codes == "none" else spell([float(code) for code in codes.split(",")])


@dataclass(frozen=True)
class DataOptions(Group):
    function: str = option(
        "sin(x)",
        text("FORMULA"),
        "the true curve: a formula in x, or in x1 and x2, or step, bump, ramp or wave",
    )
    range: tuple[float, float] = option(
        (0, 6), Kind("two numbers, the lower first", _range, ("LO", "HI")), "where x is drawn from"
    )
    dataset: str | None = option(None, choice(DATASETS), "points of two inputs, with classes")
    samples: int | None = option(
        None, whole(2, limits.ROWS), "how many points to draw (default 40 on a curve, else 150–300)"
    )
    noise: float | None = option(
        None,
        number(0, 1e90),
        "the standard deviation of the noise on y (default 0.1), or on a dataset's inputs",
    )
    x: str | None = option(
        None,
        Kind("columns' names or numbers, with commas between", _columns, "COLUMN,..."),
        "a table's inputs, by name or number from 1; also a run such as 1-64, all, or row",
    )
    y: str | None = option(None, _COLUMN, "a table's column of numbers or labels to predict")
    task: str | None = option(
        None, choice(TASKS), "take y as classes, or as a number (default by what it holds)"
    )
    where: tuple[tuple[str, str], ...] = option(
        (), pairs(_COLUMN, text("VALUE"), 50), "use only the rows with this value; may be repeated"
    )
    xscale: str | None = option(
        None, choice(("linear", "log")), "the axis of x (default log where x spans decades)"
    )
    sheet: str | None = option(None, text("SHEET"), "a workbook's sheet, by name or number from 1")
    encoding: str | None = option(None, text("NAME"), "a text table's encoding, such as cp932")
    decimal: str | None = option(
        None, choice(("point", "comma")), "the decimal mark, where a table leaves it open"
    )
    dates: str | None = option(
        None,
        choice(("day-first", "month-first", "year-first")),
        "how to read 01/02/24, where that is open",
    )
    missing: str | None = option(
        None,
        Kind("numbers with commas between, or none", _codes, "CODE,..."),
        "the numbers that stand for a gap in a table, or none (default -999 and the like)",
    )
    holdout: float = option(0, number(0, 0.9), "the share of the points kept out of training")
    beyond: float = option(
        0, number(0, 10), "draw the curve past both ends of the data, by this share of its range"
    )

    @property
    def is_classic(self) -> bool:
        """Whether, with no other source, these options draw the tutorial's points."""
        return (
            not self.changed().keys() & {"function", "range", "dataset"}
            and self.samples in (None, CURVE_SAMPLES)
            and self.noise in (None, NOISE)
        )
