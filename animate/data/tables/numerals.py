"""A column of cells as numbers: its decimal mark, its unit and its codes for a gap."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from animate.arrays import Floats
from animate.data.tables import cells
from animate.data.tables.cells import DIGITS, MISSING, NUMBER, POWER_OF_TEN, tidy
from animate.data.tables.readings import BadCell, possible, undecided, unlike

_RAISED = str.maketrans(cells.SUPERSCRIPTS, "0123456789-+", "^")
_BARE = {"point": str.maketrans("", "", ", '’"), "comma": str.maketrans(",", ".", ". '’")}
_NINES = [
    float("9" * whole + "." + "9" * decimals) for whole in range(2, 8) for decimals in range(5)
]
_GAP_CODES = [
    *(-code for code in (*_NINES, 9.99, 32767, 32768, 1e20, 1e30, 1e34)),
    *(code for code in _NINES if code > 99),
    *(1e20, 1e30, 1e36, 9.96921e36, 9.9e37, 9.91e37),
]


def decimal_mark(column: Iterable[str]) -> str | None:
    """The mark of the first number that tells. 1,5 and 1.25 tell; 15 and 1,234 do not."""
    for cell in column:
        if ("," in cell or "." in cell) and cells.kind(cell) in ("number", "quantity"):
            match = NUMBER.fullmatch(tidy(cell))
            marks = [mark for mark in DIGITS if match and DIGITS[mark].fullmatch(match["digits"])]
            if len(marks) == 1:
                return marks[0]
    return None


def read_numbers(column: Sequence[str], marks: Sequence[str]) -> tuple[Floats, str]:
    """The numbers, with NaN for a gap, and the unit that runs down the column, if one does."""
    units: dict[int, str] = {}
    results = possible(lambda mark: _read(column, mark, units), marks)
    if len(results) > 1:
        raise undecided(results, "--decimal", lambda value: f"{value:.12g}")
    (numbers,) = results.values()
    return numbers, _one_unit(units, numbers)


def gap_codes(numbers: Floats, *, output: bool) -> list[float]:
    """Values such as −999 that stand far from all the others. One input of 9999 may be meant."""
    suspect = np.isin(numbers, _GAP_CODES)
    rest = numbers[~suspect & np.isfinite(numbers)]
    if not suspect.any() or len(rest) < 3:
        return []
    low, high = rest.min(), rest.max()
    prices = np.mean(np.floor(rest) % 10 == 9) > 0.4  # 999 is at home among 199 and 499
    codes = []
    for code, count in zip(*np.unique(numbers[suspect], return_counts=True)):
        reach = (high - low) * (1 if count > 1 else 5)
        if code > 0:
            apart = code > max(high + reach, 1.5 * high) and not prices and (output or count > 1)
        else:
            apart = low > code / 2 and (code < -99 or count > 1 or code < low - reach)
        if apart:
            codes.append(float(code))
    return codes


def _read(column: Sequence[str], mark: str, units: dict[int, str]) -> Floats:
    """The numbers under one decimal mark. The unit of each cell that has one goes into `units`."""
    joined = "\0".join(column)
    simple = "_" not in joined and (mark == "point" or "." not in joined)
    spelled = column if mark == "point" else joined.replace(",", ".").split("\0")
    if simple:
        with contextlib.suppress(ValueError):  # most columns need no more than this
            return np.array(spelled, np.float64)

    numbers = np.empty(len(column))
    powers = []
    for position, cell in enumerate(column):
        if simple and cell[-1:].isdigit():
            try:
                numbers[position] = float(spelled[position])
                continue
            except ValueError:
                pass
        cell = tidy(cell)
        if MISSING.fullmatch(cell):
            numbers[position] = np.nan
        elif POWER_OF_TEN.fullmatch(cell):
            numbers[position] = float(f"1e{cell[2:].translate(_RAISED)}")
            powers.append(position)
        else:
            numbers[position], unit = _number(cell, mark, position)
            if unit:
                units[position] = unit
    if len(powers) == 1 and "^" not in column[powers[0]]:
        raise BadCell(powers[0], "may be a power of ten, or 10 with a footnote. Write it in full")
    return numbers


def _number(cell: str, mark: str, position: int) -> tuple[float, str]:
    match = NUMBER.fullmatch(cell) if len(cell) <= 400 else None
    if not match or not DIGITS[mark].fullmatch(match["digits"]):
        raise unlike(position, "a number")
    digits = match["digits"].translate(_BARE[mark])
    exponent = match["exponent"] or (match["power"] or "100")[2:].translate(_RAISED)
    value = float(f"{digits}e{exponent}")
    negative = match["open"] or match["sign"] in ("-", "▲", "△")
    unit = match["unit"] or match["after"] or match["before"] or match["within"] or ""
    return -value if negative else value, unit


def _one_unit(units: dict[int, str], numbers: Floats) -> str:
    """A unit must run down the column: on a few cells it is a slip, a flag or another scale."""
    if not units:
        return ""
    unit = Counter(units.values()).most_common(1)[0][0]
    bare = np.isfinite(numbers) & (numbers != 0)
    bare[list(units)] = False
    if bare.sum() >= len(units) and unit not in "$€£¥円":
        raise unlike(min(units), "a number")
    for position, other in units.items():
        if _singular(other) != _singular(unit):
            raise BadCell(position, f"is in {other}, and others are in {unit}. Use one unit")
    if unit == "%" and bare.any():
        raise BadCell(int(bare.argmax()), "may be a share of 1 or of 100. Write it with its %")
    return unit


def _singular(unit: str) -> str:
    return unit.removesuffix("s").casefold() if len(unit) > 2 else unit
