"""A column of cells as dates, times of day or durations."""

import contextlib
import datetime
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.data import times
from animate.data.tables.cells import CLOCK, DATES, MISSING, MONTHS, SEASON, tidy
from animate.data.tables.readings import BadCell, possible, undecided, unlike
from animate.data.values import Values
from animate.model.data import Variable

# Which of the three numbers in 01/02/03 are the year, the month and the day.
ORDERS = {"day-first": "cba", "month-first": "cab", "year-first": "abc"}

_LAST_SHORT_YEAR = 2049
_SERIAL_1970 = 25_569  # a spreadsheet counts days from 1899-12-30
_TIME = re.compile(r"[ tT,]+\d\d?:")
_DATED = re.compile(r"(?<![a-z])(date|datum|fecha|day|month|(yy)*y?ymm?d*)|timestamp|unix|日|年月")


def read_dates(name: str, column: Sequence[str], order: str | None) -> Values:
    tidied = [tidy(cell) for cell in column]
    if seasons := _seasons(name, tidied):
        return seasons
    with contextlib.suppress(ValueError):  # most columns are in ISO form, which reads fast
        moments = [datetime.datetime.fromisoformat(cell) if cell else None for cell in tidied]
        return times.from_moments(name, moments)

    # A long log has few different days and times of day, so each of them is read only once.
    cuts = [match.start() if (match := _TIME.search(cell)) else len(cell) for cell in tidied]
    dated = [cell[:cut] for cell, cut in zip(tidied, cuts)]
    clocks = _times_of_day([cell[cut:] for cell, cut in zip(tidied, cuts)])
    fields = {cell: _fields(cell) for cell in dict.fromkeys(dated) if not MISSING.fullmatch(cell)}
    ways = [order] if order else list(ORDERS)
    if not any("a" in each for each in fields.values()):
        ways = ways[:1]
    results = possible(lambda way: _days(dated, fields, way) + clocks, ways)
    remarks = []
    if len(results) > 1:
        ordered = [way for way, days in results.items() if _in_order(days)]
        if len(ordered) != 1:
            raise undecided(results, "--dates", _spell)
        others = " or ".join(way for way in results if way != ordered[0])
        remarks.append(
            f"The dates in {name!r} are read {ordered[0]}, which alone puts the rows in order. "
            f"--dates {others} reads them otherwise."
        )
        results = {ordered[0]: results[ordered[0]]}
    ((way, days),) = results.items()
    if any(len(_year(each, way)) == 2 for each in fields.values()):
        remarks.append(f"The two-digit years in {name!r} are read as {_span(days)}.")
    return Values(Variable(name, dates=True), days, remarks=tuple(remarks))


def read_clocks(name: str, column: Sequence[str], *, output: bool) -> Values:
    """Cells like 12:30:05. An input that fits in a day is a time of day; the rest, durations."""
    seconds = np.full(len(column), np.nan)
    two_parts = np.zeros(len(column), bool)  # 4:30, which does not say what its parts are
    stopwatch = am_or_pm = False
    for position, cell in enumerate(map(tidy, column)):
        if match := CLOCK.fullmatch(cell):
            length = _seconds(match.groupdict()) + times.DAY * int(match["days"] or 0)
            seconds[position] = -length if match["minus"] else length
            two_parts[position] = not (match["second"] or match["fraction"])
            stopwatch |= bool(match["fraction"] and not match["second"])
            am_or_pm |= bool(match["half"])
        elif not MISSING.fullmatch(cell):
            raise unlike(position, "a time")
    in_a_day = 0 <= np.nanmin(seconds) <= np.nanmax(seconds) <= times.DAY
    if in_a_day and not (output or stopwatch):
        return times.from_clock(name, seconds)
    if am_or_pm:
        return Values(Variable(f"{name} (h)"), seconds / 3600)
    if two_parts.sum() < np.isfinite(seconds).sum():
        seconds[two_parts] /= 60  # beside 1:13:31, 47:50 is minutes and seconds
        return times.from_seconds(name, seconds)
    remark = (
        f"In {name!r}, a time such as 4:30 is drawn as 4.5: in minutes if it is minutes and "
        "seconds, and in hours if it is hours and minutes."
    )
    return Values(Variable(name), seconds / 3600, remarks=(remark,))


def as_dates(values: Values) -> Values:
    """Numbers that stand for dates, under a name that says so. Any others stay as they are."""
    name, numbers = values.variable.name, values.numbers
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()
    known = numbers[np.isfinite(numbers)]
    if not len(known) or not _DATED.search(words) or re.search(r"jd|julian|per |/", words):
        return values

    def within(low: float, high: float) -> bool:
        return bool(low <= known.min() and known.max() <= high)

    if within(1800, 2200) and _are_dotted_months(known):
        numbers = np.round(100 * numbers)
        known = np.round(100 * known)
    if within(1800_01_01, 2199_12_31) or within(1800_01, 2199_12):
        cells = [f"{each:.12g}" if np.isfinite(each) else "" for each in numbers]
        try:
            dashed = [cell and f"{cell[:4]}-{cell[4:6]}-{cell[6:] or '01'}" for cell in cells]
            return replace(read_dates(name, dashed, None), remarks=values.remarks)
        except BadCell:
            return values
    if within(20_000, 60_000):
        days, what = numbers - _SERIAL_1970, "a spreadsheet's day numbers"
    elif within(3e8, 4e9) or within(3e11, 4e12):
        days, what = numbers / times.DAY / (1 if known[0] < 1e10 else 1000), "Unix times, in UTC"
    else:
        return values
    remark = (
        f"{name!r} is read as {what}: {_span(days)}. To draw the plain numbers, rename the column."
    )
    return Values(Variable(name, dates=True), days, remarks=(*values.remarks, remark))


def _are_dotted_months(years: Floats) -> bool:
    """Whether they run from 2020.01 to 2020.12, as no fractions of a year would."""
    months = set(np.round(100 * (years % 1), 6).tolist())
    return len(months) > 3 and months <= set(range(1, 13))


def _seasons(name: str, column: list[str]) -> Values | None:
    """2008-09 is a month, unless every cell runs into the next year as that one may."""
    years = []
    for cell in column:
        match = SEASON.fullmatch(cell)
        if match and (int(match[1]) + 1) % 100 == int(match[2]):
            years.append(float(match[1]))
        elif MISSING.fullmatch(cell):
            years.append(np.nan)
        else:
            return None
    remark = f"Each value of {name!r} spans two years, and is drawn at the first of them."
    return Values(Variable(name), np.array(years), remarks=(remark,))


def _fields(cell: str) -> dict[str, str]:
    """The named parts of a date. It has none if it is no date."""
    for style in DATES:
        if match := style.fullmatch(cell):
            return {key: part for key, part in match.groupdict().items() if part}
    return {}


def _year(fields: dict[str, str], order: str) -> str:
    return fields.get("y") or fields.get(ORDERS[order][0], "")


def _days(column: list[str], fields: dict[str, dict[str, str]], order: str) -> Floats:
    years = _full_years({_year(each, order) for each in fields.values()})
    days = {}
    for cell, parts in fields.items():
        try:
            days[cell] = (_date(parts, order, years) - times.EPOCH.date()).days
        except (KeyError, ValueError, OverflowError):
            raise unlike(column.index(cell), "a date") from None
    return np.array([days.get(cell, np.nan) for cell in column], np.float64)


def _times_of_day(column: list[str]) -> Floats:
    """What follows each date, in days."""
    moments = {}
    for text in dict.fromkeys(column):
        match = CLOCK.fullmatch(text.lstrip(" tT,") or "0:00")
        if not match:
            raise unlike(column.index(text), "a date")
        zone = None
        if match["zone"]:
            offset = match["zone"] if match["zone"][0] in "+-" else "Z"
            zone = datetime.time.fromisoformat(f"00:00{offset}").tzinfo
        length = datetime.timedelta(seconds=_seconds(match.groupdict()))
        moments[text] = times.EPOCH.replace(tzinfo=zone) + length
    shares = dict(zip(moments, times.from_moments("", list(moments.values())).numbers))
    return np.array([shares[text] for text in column])


def _full_years(years: set[str]) -> dict[str, int]:
    """Two-digit years lie as close together as they can, and end by 2049."""
    full = {year: int(year) for year in years if len(year) == 4}
    short = sorted(int(year) for year in years if len(year) == 2)
    if short:
        gaps = np.diff(short, append=short[0] + 100)
        last = _LAST_SHORT_YEAR - (_LAST_SHORT_YEAR - short[gaps.argmax()]) % 100
        full |= {year: last - (last - int(year)) % 100 for year in years if len(year) == 2}
    return full


def _date(parts: dict[str, str], order: str, years: dict[str, int]) -> datetime.date:
    if "a" in parts:
        if order == "month-first" and parts["mark"] == ".":
            raise ValueError("nobody writes month.day.year")
        parts = parts | {name: parts[place] for name, place in zip("ymd", ORDERS[order])}
    if "q" in parts:
        month = 3 * int(parts["q"]) - 2
    elif parts["m"].isdigit():
        month = int(parts["m"])
    else:
        month = MONTHS.index(parts["m"].lower()) + 1
    return datetime.date(years[parts["y"]], month, int(parts.get("d", 1)))


def _seconds(clock: dict[str, str]) -> float:
    first, second = int(clock["hour"]), int(clock["minute"])
    fraction = float((clock["fraction"] or "0").replace(",", "."))
    if clock["fraction"] and not clock["second"]:  # a stopwatch's 4:10.5
        return 60 * first + second + fraction
    if half := clock["half"]:
        first = first % 12 + (12 if half.lower() == "pm" else 0)
    return 3600 * first + 60 * second + int(clock["second"] or 0) + fraction


def _in_order(days: Floats) -> bool:
    """A handful of rows may be in order by chance."""
    known = days[np.isfinite(days)]
    return len(np.unique(known)) > 5 and times.is_sorted(known)


def _spell(day: float) -> str:
    return str(np.datetime64(int(np.floor(day)), "D"))


def _span(days: Floats) -> str:
    return f"{_spell(np.nanmin(days))} to {_spell(np.nanmax(days))}"
