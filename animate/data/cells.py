"""What one cell of a table holds, and a column of cells as numbers or dates."""

import contextlib
import datetime
import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError

CellKind = Literal["number", "date", "missing", "text"]

_MISSING = re.compile(
    r"[-–—ー?*./_×…]*|#?n[/.]?[ad]\.?|<na>|[-+]?(nan|inf|infinity|∞)|nat|null|none|nil"
    r"|missing|unknown|\\n|#[a-z/0]+[!?]|#+|欠測|欠損|なし|不明",
    re.IGNORECASE,
)
_WITH_POINT = re.compile(r"([1-9]\d{0,2}([, '’]\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|\d*)(\.\d*)?")
_WITH_COMMA = re.compile(r"([1-9]\d{0,2}([. '’]\d{3})+|\d*)(,\d+)?")
_NUMBER = re.compile(
    r"(?P<open>\()?[$€£¥]? ?(?P<sign>[-+▲△])?[$€£¥]?(?P<digits>[.,]?\d([\d.,'’ ]*\d)?\.?)"
    r"(?P<power>[eEdD][-+]?\d+)? ?[%$€£円]?(?P<after>-)?(?(open)\))"
)
_CLOCK = r"(\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[-+]\d\d:?\d\d)?)"
_TIME = rf"([ t,]+(?P<clock>{_CLOCK}))?"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_FIRST = re.compile(
    rf"(?P<y>\d{{4}})([-/年]|\.(?=\d\d?\.))(?P<m>\d\d?)月?([-/.]?(?P<d>\d\d?)日?)?{_TIME}", re.I
)
_YEAR_LAST = re.compile(rf"(?P<a>\d\d?)([-/.])(?P<b>\d\d?)\2(?P<y>\d{{4}}|\d\d){_TIME}", re.I)
_MONTH_YEAR = re.compile(r"(?P<m>\d\d?)/(?P<y>\d{4})")
_QUARTER = re.compile(r"(?P<y>\d{4})[- ]?q(?P<q>[1-4])", re.I)
_NAMED = re.compile(
    rf"(\d\d?[- ]{_MONTH}[- ,]+(\d\d)?\d\d|{_MONTH}[- ](\d\d?,? )?\d{{4}}){_TIME}|{_CLOCK}", re.I
)
_DATES = (_YEAR_FIRST, _YEAR_LAST, _MONTH_YEAR, _QUARTER, _NAMED)


class BadCell(Exception):
    """Carries the position of a cell that is neither a value nor a known spelling of none."""


def tidy(cell: str) -> str:
    """Full-width digits, typographic minus signs and odd spaces in their plain forms."""
    if not cell.isascii():
        cell = re.sub(r"[−–](?=[\d.,])", "-", unicodedata.normalize("NFKC", cell))
    return cell.strip().strip("'\"")


@functools.lru_cache(maxsize=4096)
def kind(cell: str) -> CellKind:
    cell = tidy(cell)
    if _MISSING.fullmatch(cell):
        return "missing"
    if len(cell) > 60:
        return "text"
    match = _NUMBER.fullmatch(cell)
    if match and any(style.fullmatch(match["digits"]) for style in (_WITH_POINT, _WITH_COMMA)):
        return "number"
    return "date" if any(style.fullmatch(cell) for style in _DATES) else "text"


def is_value(cell: str) -> bool:
    return kind(cell) in ("number", "date")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that the first telling number uses. 1,5 and 1.25 tell; 15 and 1,234 do not."""
    for cell in cells:
        if ("," in cell or "." in cell) and (match := _NUMBER.fullmatch(tidy(cell))):
            point, comma = (
                style.fullmatch(match["digits"]) for style in (_WITH_POINT, _WITH_COMMA)
            )
            if bool(point) != bool(comma):
                return "point" if point else "comma"
    return None


def numbers(cells: Sequence[str], mark: str) -> Floats:
    """The cells as numbers with the given decimal mark, and NaN where a value is missing."""
    plain = mark == "point"
    values = np.empty(len(cells))
    for position, cell in enumerate(cells):
        try:  # most cells need no more than this
            if "_" in cell or not (plain or "." not in cell):
                raise ValueError
            values[position] = float(cell if plain else cell.replace(",", "."))
        except ValueError:
            values[position] = _number(tidy(cell), plain, position)
    return values


def _number(cell: str, point: bool, position: int) -> float:
    if _MISSING.fullmatch(cell):
        return np.nan
    match = _NUMBER.fullmatch(cell)
    if not match or not (_WITH_POINT if point else _WITH_COMMA).fullmatch(match["digits"]):
        raise BadCell(position)
    digits = re.sub(r"[^\d.]" if point else r"[^\d,]", "", match["digits"]).replace(",", ".")
    value = float(digits + (f"e{match['power'][1:]}" if match["power"] else ""))
    negative = match["open"] or match["after"] or match["sign"] in ("-", "▲", "△")
    return -value if negative else value


def dates(cells: Sequence[str], order: str | None) -> Floats:
    """The cells as days since 1970, and NaN where a date is missing."""
    tidied = [tidy(cell) for cell in cells]
    day_first = (order or _date_order(tidied)) == "day-first"
    epoch, values = datetime.datetime(1970, 1, 1), np.full(len(cells), np.nan)
    for position, cell in enumerate(tidied):
        if not _MISSING.fullmatch(cell):
            try:
                moment = _moment(cell, day_first).replace(tzinfo=None)
            except (ValueError, OverflowError):
                raise BadCell(position) from None
            values[position] = (moment - epoch).total_seconds() / 86400
    return values


def _date_order(cells: Sequence[str]) -> str | None:
    example = None
    for cell in cells:
        if match := _YEAR_LAST.fullmatch(cell):
            if int(match["a"]) > 12 or match[2] == ".":  # nobody writes month.day.year
                return "day-first"
            if int(match["b"]) > 12:
                return "month-first"
            if int(match["a"]) != int(match["b"]):
                example = example or cell
    if example:
        raise AnimateError(
            f"Dates such as {example} can be read in two ways. "
            "Add --dates day-first or --dates month-first."
        )
    return None


def _moment(cell: str, day_first: bool) -> datetime.datetime:
    with contextlib.suppress(ValueError):
        return datetime.datetime.fromisoformat(cell)
    match = next((found for style in _DATES if (found := style.fullmatch(cell))), None)
    if not match:
        raise ValueError(cell)
    if match.re is _NAMED:
        return _spelled_out(cell)
    part = match.groupdict()
    year, month, day = int(part["y"]), part.get("m"), part.get("d") or 1
    if match.re is _YEAR_LAST:
        day, month = (part["a"], part["b"]) if day_first else (part["b"], part["a"])
        year += 0 if year > 99 else 1900 if year >= 69 else 2000  # the POSIX rule
    date = datetime.date(year, int(month or 3 * int(part["q"]) - 2), int(day))
    return datetime.datetime.combine(date, _spelled_out(part.get("clock") or "").timetz())


@functools.lru_cache(maxsize=100_000)
def _spelled_out(text: str) -> datetime.datetime:
    from dateutil import parser

    epoch = datetime.datetime(1970, 1, 1)
    return parser.parse(text, default=epoch) if text else epoch
