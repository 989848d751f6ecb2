"""One line above a table's values as a name for each column, unless it is prose."""

import re

from animate.data.tables.cells import CellKind, Row, tidy, unquoted, width
from animate.data.tables.lines import is_comment, is_marked, unmarked
from animate.data.tables.sheets import WORD
from animate.data.values import shorten

_SI = r"[pnµμumcdhkMG]?(m|g|s|A|V|W|Wh|J|N|Pa|Hz|K|[lL]|mol|M|Ω|T|F|C|S|eV|bar|rad|B)"
_OTHER = (
    r"(?i:units?|years|yr|months|days|hours|hr|h|d|min(utes?)?|sec(onds?)?|deg(rees?)? ?\w?"
    r"|volts?|ohms?|counts|pp[mb]|db|ft|in|lbs?|mph|rpm|psi|a\.?u\.?|usd|eur|jpy|1)"
    r"|°\w?|[-%‰℃$€£¥円人個年秒分]"
)
_UNIT = re.compile(rf"[(\[].*[)\]]|({_SI}|{_OTHER})(\^?-?[1-3²³])?([/·*].{{1,8}})?")
PROSE = re.compile(
    r"\b(the|be|is|are|was|were|may|and|this|these|that|from|with|by|for|not|we|all)\b|[a-z]{4}\.$"
)
FILE = re.compile(r"\.(csv|tsv|txt|dat|xlsx?|log|lvm)\b|[/\\]\w+[/\\]\w", re.IGNORECASE)


def separated_names(row: Row, kinds: list[CellKind]) -> Row:
    """A line above values that have separators, as names. Empty if it is a title or prose."""
    if is_comment(row) and row[0].strip() != "#":
        row = unmarked(row)
        if width(row) == 1 and len(kinds) > 1:  # "# t v" may stand over tabs or commas
            return typed_names(row[0].split(), "", len(kinds), [])
        if PROSE.search(" ".join(row)):
            return []
    if width(row) == 2 and (row[0].endswith(":") != row[1].endswith(":")):  # "Exported:,today"
        return []
    first = next((at for at, usual in enumerate(kinds) if usual != "missing"), 0)
    if width(row) <= first + 1 < len(kinds) and not (len(row) > 1 and are_units(row)):
        return []
    return [shorten(unquoted(cell)) for cell in row]


def typed_names(row: Row, typed: str, fields: int, spans: list[tuple[int, int]]) -> Row:
    """A line above values that have only spaces between them, as names. Empty if it is prose."""
    words = [shorten(word.strip('",;')) for word in unmarked(row) if word.strip('",;')]
    if len(words) > fields and words[0].endswith(":"):  # "Data: y x"
        words = words[1:]
    text = " ".join(words)
    if PROSE.search(text) or FILE.search(text) or any(word.endswith(":") for word in words):
        return []
    if text.startswith("@"):  # a directive to a plotting program
        return []
    if len(words) == fields:
        return words
    if aligned := _aligned(typed, spans):
        return aligned
    for pattern in (r"\S+(?: [(\[][^)\]]*[)\]])?", r"[^,;]+"):  # "time (s)", or commas between
        names = re.findall(pattern, " ".join(unmarked(row)).strip())
        if len(names) == fields:
            return [shorten(name.strip('",;')) for name in names]
    return words if len(words) == fields - 1 > 1 and not is_marked(row) else []


def column_spans(lines: list[str]) -> list[tuple[int, int]]:
    """Where each column of a typed table starts and ends."""
    rows = [[word.span() for word in WORD.finditer(line.expandtabs())] for line in lines[:50]]
    return [(min(cells)[0], max(end for _, end in cells)) for cells in zip(*rows)]


def _aligned(line: str, spans: list[tuple[int, int]]) -> Row:
    """Phrases that are set apart by wide spaces, each over a column of its own."""
    line = re.sub(r"^\s*[#/%]+", lambda marker: " " * len(marker[0]), line.expandtabs())
    phrases = list(re.finditer(r"\S+( \S+)*", line))
    if len(phrases) == len(spans) > 1:
        return [shorten(phrase[0]) for phrase in phrases]
    single = _placed(list(re.finditer(r"\S+", line)), spans)
    if single and not single[0] and all(single[1:]):  # R prints no name over its row names
        return single
    return _placed(phrases, spans)


def _placed(phrases: list[re.Match[str]], spans: list[tuple[int, int]]) -> Row:
    """Each phrase as the name of the column under it. Empty unless each has just one."""
    names = [""] * len(spans)
    for phrase in phrases:
        under = [at for at, (a, b) in enumerate(spans) if a < phrase.end() and phrase.start() < b]
        if len(under) != 1 or names[under[0]]:
            return []
        names[under[0]] = shorten(phrase[0])
    return names if any(names[1:]) else []


def are_units(line: Row) -> bool:
    filled = [tidy(cell) for cell in line if cell]
    # These may be units, but are as often names, so they tell nothing.
    filled = [cell for cell in filled if cell.lower() not in ("year", "month", "day", "hour")]
    unknown = [cell for cell in filled if not _UNIT.fullmatch(cell)]
    if {"x", "y"} <= {cell.casefold() for cell in filled}:
        return False
    words = [cell for cell in unknown if len(cell) > 3 and cell.isalpha()]
    return 2 * len(unknown) + len(words) <= len(filled) > 0 and max(map(len, filled)) < 30
