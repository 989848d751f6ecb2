"""What one cell of a table holds, judged by its spelling alone."""

import functools
import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from animate.data.labels import TRUTHS

# A quantity is a number with a unit after it. A clock is 12:30, which may also be a duration.
CellKind = Literal["number", "quantity", "date", "clock", "truth", "missing", "text"]
VALUES = ("number", "quantity", "date", "clock", "truth")
Row = list[str]

MISSING = re.compile(
    r"[-–—ー?*./_×…:]*|#?n[/.]?[ad]\.?|<na>|[-+]?(nan|inf|infinity|∞)|nat|null|none|nil"
    r"|missing|unknown|\\n|#[a-z/0]+[!?]|#+|欠測|欠損|なし|不明",
    re.IGNORECASE,
)

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_POWER = rf"10(\^[-+]?\d{{1,3}}|[⁻⁺]?[{SUPERSCRIPTS[:10]}]{{1,3}})"
_LETTER = rf"(?:(?![{SUPERSCRIPTS}¼½¾])[^\W\d_]|[°℃℉‰㎀-㏟])"
NUMBER = re.compile(
    r"(?P<open>\()?(?P<before>[$€£¥])? ?(?P<sign>[-+▲△])?(?P<within>[$€£¥])?"
    r"(?P<digits>[.,]?\d([\d.,'’ ]*\d)?\.?)"
    rf"(?:[eEdD](?P<exponent>[-+]?\d+)| ?[×x*·] ?(?P<power>{_POWER}))?"
    rf" ?(?:(?P<after>[%$€£円])|(?P<unit>{_LETTER}+(?:[/·.^]?(?:{_LETTER}|[²³23](?!\d)))*))?"
    r"(?(open)\))"
)
POWER_OF_TEN = re.compile(_POWER)
# The digits of a number, by its decimal mark. Any other mark parts the thousands.
DIGITS = {
    "point": re.compile(r"([1-9]\d{0,2}([, '’]\d{3})+|[1-9]\d?(,\d\d)+,\d{3}|\d*)(\.\d*)?"),
    "comma": re.compile(r"([1-9]\d{0,2}([. '’]\d{3})+|\d*)(,\d+)?"),
}

_CLOCK = (
    r"(?P<hour>\d{1,4}):(?P<minute>[0-5]\d)(:(?P<second>[0-6]\d))?(?P<fraction>[.,]\d+)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|gmt|[-+][01]\d(:?[0-5]\d)?)?"
)
CLOCK = re.compile(rf"(?P<minus>-)?((?P<days>\d+) days?,? )?{_CLOCK}", re.IGNORECASE)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<m>{'|'.join(MONTHS)})(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_DAY = r"(?P<d>\d\d?)(st|nd|rd|th)?"
_WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
DATES = [
    re.compile(rf"{_WEEKDAY}{form}( ?\(.\))?([ t,]+{_CLOCK})?", re.IGNORECASE)
    for form in (
        r"(?P<y>\d{4})([-/年]|\.(?=\d\d?\.))(?P<m>\d\d?)月?([-/.]?(?P<d>\d\d?)日?)?",
        r"(?P<a>\d\d?)(?P<mark>[-/.])(?P<b>\d\d?)(?P=mark)(?P<c>\d{4}|\d\d?)",
        r"(?P<m>\d\d?)/(?P<y>\d{4})",
        r"(?P<y>\d{4})[- ]?m(?P<m>\d\d?)",
        r"(?P<y>\d{4})[- ]?q(?P<q>[1-4])",
        r"q(?P<q>[1-4])[- ](?P<y>\d{4})",
        rf"{_DAY}[-/ ]?{_MONTH}[-/ ,]*(?P<y>\d{{4}}|\d\d)",
        rf"{_MONTH}[- ]{_DAY}[-, ]+(?P<y>\d{{4}}|\d\d)",
        rf"{_MONTH}([- ](?=\d{{4}})|-| ?')(?P<y>\d{{4}}|\d\d)",
        rf"(?P<y>\d{{4}})[- ]{_MONTH}([- ]{_DAY})?",
    )
]
SEASON = re.compile(r"(\d{4})[-–/](?:19|20)?(\d\d)")  # a year that runs into the next: 2019/20

_PLAIN = re.compile(r"-?\d+(\.\d+)?")
_DASH = re.compile(r"–(?=[\d.,])")
# Not NFKC, which would make 102 of 10².
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\xa0\u2007\u2009\u202f\u3000−￥", "     -¥", "\u200b\u200e\u200f\ufeff"
)


def tidy(cell: str) -> str:
    """Full-width digits, typographic minus signs and odd spaces in their plain forms."""
    if not cell.isascii():
        cell = _DASH.sub("-", cell.translate(_NARROW))
    return cell.strip().strip("'\"")


def unquoted(cell: str) -> str:
    """Without the quotation marks that stand around the whole of it."""
    cell = cell.strip()
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


@functools.lru_cache(maxsize=4096)
def kind(cell: str) -> CellKind:
    cell = tidy(cell)
    if _PLAIN.fullmatch(cell) or POWER_OF_TEN.fullmatch(cell):
        return "number"
    if MISSING.fullmatch(cell):
        return "missing"
    if len(cell) > 60:
        return "text"
    if cell.casefold() in TRUTHS:
        return "truth"
    number = NUMBER.fullmatch(cell)
    if number and any(style.fullmatch(number["digits"]) for style in DIGITS.values()):
        return "quantity" if number["unit"] else "number"
    if CLOCK.fullmatch(cell):
        return "clock"
    return "date" if any(style.fullmatch(cell) for style in (*DATES, SEASON)) else "text"


def is_value(cell: str) -> bool:
    return kind(cell) in VALUES


def column_kind(cells: Iterable[str]) -> CellKind:
    """What most of the cells hold."""
    kinds = Counter(map(kind, cells))
    del kinds["missing"]
    if kinds["text"]:  # F beside M is a word like any other
        kinds["text"] += kinds.pop("truth", 0)
    return kinds.most_common(1)[0][0] if kinds.total() else "missing"


def width(row: Row) -> int:
    """The number of cells, less the empty ones at the end."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count
