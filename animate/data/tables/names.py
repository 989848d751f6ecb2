"""What a table's columns are called: the words that are stacked over each, and its unit."""

import re
from collections import Counter
from itertools import pairwise

from animate.data.tables.cells import VALUES, CellKind, Row, is_value, kind, tidy, unquoted, width
from animate.data.tables.lines import is_blank, is_comment, is_marked, unmarked
from animate.data.tables.sheets import WORD, Sheet
from animate.data.values import shorten
from animate.errors import AnimateError

_STACKED = 4  # the most lines that a name runs over
_SI = r"[pnµμumcdhkMG]?(m|g|s|A|V|W|Wh|J|N|Pa|Hz|K|[lL]|mol|M|Ω|T|F|C|S|eV|bar|rad|B)"
_OTHER = (
    r"(?i:units?|years|yr|months|days|hours|hr|h|d|min(utes?)?|sec(onds?)?|deg(rees?)? ?\w?"
    r"|volts?|ohms?|counts|pp[mb]|db|ft|in|lbs?|mph|rpm|psi|a\.?u\.?|usd|eur|jpy|1)"
    r"|°\w?|[-%‰℃$€£¥円人個年秒分]"
)
_UNIT = re.compile(rf"[(\[].*[)\]]|({_SI}|{_OTHER})(\^?-?[1-3²³])?([/·*].{{1,8}})?")
_PROSE = re.compile(
    r"\b(the|be|is|are|was|were|may|and|this|these|that|from|with|by|for|not|we|all)\b|[a-z]{4}\.$"
)
_FILE = re.compile(r"\.(csv|tsv|txt|dat|xlsx?|log|lvm)\b|[/\\]\w+[/\\]\w", re.IGNORECASE)
_SETTING = re.compile(
    r".*[:=].*|source|author|title|operator|user|file( ?name)?|station|site|device|instrument"
    r"|project|experiment|(exported|created|generated).*|notes?|comments?|description",
    re.IGNORECASE,
)


def find_names(
    rows: list[Row], start: int, kinds: list[CellKind], sheet: Sheet
) -> list[tuple[tuple[str, ...], str]]:
    """The words and the unit of each column."""
    separator, typed = sheet.separator, sheet.lines
    body = [at for at in range(start, len(rows)) if any(map(is_value, rows[at]))]
    above = [at for at in range(start) if not (is_blank(rows[at]) or _is_struck_out(rows[at]))]
    if separator == " ":
        spans = _spans([typed[at] for at in body if len(rows[at]) == len(kinds)])
        lines = {at: _words(rows[at], typed[at], len(kinds), spans) for at in above}
    else:
        lines = {at: _cells(rows[at], kinds) for at in above}
    stack = _stack(lines, rows, kinds)
    named = max(map(len, stack), default=0)
    if stack and named == len(kinds) - 1 and _names_rows([rows[at][0] for at in body]):
        stack = [["", *line] for line in stack]  # R writes no name over its row names
    elif stack and separator == " " and named < len(kinds):
        stack = []  # which of the columns lacks its name cannot be told
    elif separator == "," and (stack or (start - 1 in above and sheet.decimal is None)):
        _check_commas(max(stack or [rows[start - 1]], key=len), [rows[at] for at in body], kinds)

    units = stack.pop() if len(stack) > 1 and _are_units(stack[-1][: len(kinds)]) else []
    # A word that stands over every column tells none of them apart.
    stack = [line for line in stack[:-1] if not _is_one_word(line)] + stack[-1:]
    count = max([len(kinds), *map(width, stack)])
    stack = [(line + [""] * count)[:count] for line in stack]
    for upper, lower in pairwise(stack):
        _spread(upper, lower)
    units += [""] * count
    return [(tuple(line[at] for line in stack if line[at]), units[at]) for at in range(count)]


def _is_struck_out(row: Row) -> bool:
    """A row of values that was made a comment."""
    return is_comment(row) and all(is_value(cell) for cell in unmarked(row) if cell)


def _cells(row: Row, kinds: list[CellKind]) -> Row:
    """A line above values that have separators, as names. Empty if it is a title or prose."""
    if is_comment(row) and row[0].strip() != "#":
        row = unmarked(row)
        if width(row) == 1 and len(kinds) > 1:  # "# t v" may stand over tabs or commas
            return _words(row[0].split(), "", len(kinds), [])
        if _PROSE.search(" ".join(row)):
            return []
    if width(row) == 2 and (row[0].endswith(":") != row[1].endswith(":")):  # "Exported:,today"
        return []
    first = next((at for at, usual in enumerate(kinds) if usual != "missing"), 0)
    if width(row) <= first + 1 < len(kinds) and not (len(row) > 1 and _are_units(row)):
        return []
    return [shorten(unquoted(cell)) for cell in row]


def _words(row: Row, typed: str, fields: int, spans: list[tuple[int, int]]) -> Row:
    """A line above values that have only spaces between them, as names. Empty if it is prose."""
    words = [shorten(word.strip('",;')) for word in unmarked(row) if word.strip('",;')]
    if len(words) > fields and words[0].endswith(":"):  # "Data: y x"
        words = words[1:]
    text = " ".join(words)
    if _PROSE.search(text) or _FILE.search(text) or any(word.endswith(":") for word in words):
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


def _spans(lines: list[str]) -> list[tuple[int, int]]:
    """Where each column of a typed table starts and ends."""
    rows = [[word.span() for word in WORD.finditer(line.expandtabs())] for line in lines[:50]]
    return [(min(cells)[0], max(end for _, end in cells)) for cells in zip(*rows)]


def _aligned(line: str, spans: list[tuple[int, int]]) -> Row:
    """Phrases that are set apart by wide spaces, each over a column of its own."""
    line = re.sub(r"^\s*[#/%]+", lambda marker: " " * len(marker[0]), line.expandtabs())
    phrases = list(re.finditer(r"\S+( \S+)*", line))
    if len(phrases) == len(spans) > 1:
        return [shorten(phrase[0]) for phrase in phrases]
    names = [""] * len(spans)
    for phrase in phrases:
        under = [at for at, (a, b) in enumerate(spans) if a < phrase.end() and phrase.start() < b]
        if len(under) != 1 or names[under[0]]:
            return []
        names[under[0]] = shorten(phrase[0])
    return names if any(names[1:]) else []


def _stack(lines: dict[int, Row], rows: list[Row], kinds: list[CellKind]) -> list[Row]:
    """The nearest line of names, under those that stand directly on it."""
    # Prose may stand between the names and the values. Then the names must be complete.
    near = list(lines)[:-7:-1]
    named = (at for at in near if lines[at] and (at == near[0] or len(lines[at]) >= len(kinds)))
    lowest = next(named, None)
    if lowest is None:
        return []
    stack, at = [lines[lowest]], lowest - 1
    while lines.get(at) and len(stack) < _STACKED:
        over_units = len(stack) == 1 and _are_units(stack[0][: len(kinds)])
        if not over_units and _is_setting(rows, at, lines[at], kinds):
            break
        stack.insert(0, lines[at])
        at -= 1
    return stack


def _is_setting(rows: list[Row], at: int, line: Row, kinds: list[CellKind]) -> bool:
    """Whether a line over the names is a title or a "Key,value", and no part of them."""
    filled = [cell for cell in line if cell]
    if len(line) < len(kinds) - 1 or _SETTING.fullmatch(filled[0] if filled else ""):
        return True
    if any(_FILE.search(cell) or _PROSE.search(cell) for cell in filled):
        return True
    if width(line) > 2 or not line[0]:
        return False
    in_a_list = at > 0 and width(rows[at - 1]) == 2
    wordy = any(len(cell.split()) > 2 or re.search(r"\d", cell) for cell in filled)
    return len(kinds) > 2 or in_a_list or wordy


def _are_units(line: Row) -> bool:
    filled = [tidy(cell) for cell in line if cell]
    # These may be units, but are as often names, so they tell nothing.
    filled = [cell for cell in filled if cell.lower() not in ("year", "month", "day", "hour")]
    unknown = [cell for cell in filled if not _UNIT.fullmatch(cell)]
    if {"x", "y"} <= {cell.casefold() for cell in filled}:
        return False
    words = [cell for cell in unknown if len(cell) > 3 and cell.isalpha()]
    return 2 * len(unknown) + len(words) <= len(filled) > 0 and max(map(len, filled)) < 30


def _is_one_word(line: Row) -> bool:
    filled = [cell for cell in line if cell]
    return len(set(filled)) == 1 and len(filled) >= max(2, len(line) - 1)


def _spread(upper: Row, lower: Row) -> None:
    """A group's name is written once, over the first of its columns. Repeated names need it."""
    counts = Counter(lower)
    for at in range(1, len(upper)):
        if not upper[at] and lower[at] and counts[lower[at]] > 1:
            upper[at] = upper[at - 1]


def _names_rows(cells: Row) -> bool:
    """Whether the cells are all different words, or all different counts."""
    counts = all(tidy(cell).isdecimal() for cell in cells)
    counted = counts and [int(tidy(cell)) for cell in cells[:2]] in ([0, 1], [1, 2])
    quoted = counts and all(cell.startswith('"') for cell in cells)
    words = all(kind(cell) not in VALUES for cell in cells)
    return len(set(cells)) == len(cells) and (counted or quoted or words)


def _check_commas(names: Row, body: list[Row], kinds: list[CellKind]) -> None:
    """Refuse surplus fields that look like the halves of 1,5 or 1,234.5."""
    count = len(names)
    if count >= len(kinds) or (count == 1 and (" " in names[0].strip() or len(kinds) > 2)):
        return
    uneven = count > 1 and any(width(row) == count for row in body)
    halves = (any(re.fullmatch(r"\d{3}(\.\d+)?", cell) for cell in row[1:]) for row in body)
    whole = all(re.fullmatch(r"-?\d*", cell) for row in body for cell in row[-2:])
    if uneven or whole or (count == 2 and all(halves)):
        cure = "Save it with semicolons or tabs between the columns"
        if count == 1:
            cure = "Add --decimal comma for one column, or --decimal point for two"
        raise AnimateError(
            f"It has {count} name{'s' if count > 1 else ''} over {len(kinds)} fields, so its "
            f"commas may part columns or be parts of numbers. {cure}."
        )
