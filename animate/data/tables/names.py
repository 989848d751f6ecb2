"""What a table's columns are called: the words that are stacked over each, and its unit."""

import re
from collections import Counter
from itertools import pairwise

from animate.data.tables.cells import VALUES, CellKind, Row, is_value, kind, tidy, unquoted, width
from animate.data.tables.lines import is_blank, is_comment, unmarked
from animate.data.tables.phrases import (
    FILE,
    PROSE,
    are_units,
    column_spans,
    separated_names,
    typed_names,
)
from animate.data.tables.sheets import Sheet
from animate.data.values import shorten
from animate.errors import AnimateError

_STACKED = 4  # the most lines that a name runs over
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
        spans = column_spans([typed[at] for at in body if len(rows[at]) == len(kinds)])
        lines = {at: typed_names(rows[at], typed[at], len(kinds), spans) for at in above}
    else:
        lines = {at: separated_names(rows[at], kinds) for at in above}
    stack = _stack(lines, rows, kinds)
    named = max(map(len, stack), default=0)
    if stack and named == len(kinds) - 1 and _names_rows([rows[at][0] for at in body]):
        stack = [["", *line] for line in stack]  # R writes no name over its row names
    elif stack and separator == " " and named < len(kinds):
        stack = []  # which of the columns lacks its name cannot be told
    elif separator == "," and (stack or (start - 1 in above and sheet.decimal is None)):
        _check_commas(max(stack or [rows[start - 1]], key=len), [rows[at] for at in body], kinds)

    units = stack.pop() if len(stack) > 1 and are_units(stack[-1][: len(kinds)]) else []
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


def _stack(lines: dict[int, Row], rows: list[Row], kinds: list[CellKind]) -> list[Row]:
    """The nearest line of names, under those that stand directly on it."""
    # Prose may stand between the names and the values. Then the names must be complete.
    near = list(lines)[:-7:-1]
    named = (at for at in near if lines[at] and (at == near[0] or len(lines[at]) >= len(kinds)))
    lowest = next(named, None)
    if lowest is None or _ends_settings(rows, lowest, over_values=lowest == near[0]):
        return []
    stack, at = [lines[lowest]], lowest - 1
    while lines.get(at) and len(stack) < _STACKED:
        over_units = len(stack) == 1 and are_units(stack[0][: len(kinds)])
        if not over_units and _is_setting(rows, at, lines[at], kinds):
            break
        stack.insert(0, lines[at])
        at -= 1
    if lowest != near[0] and _names_index(rows[lowest + 1], stack):
        stack = [["", *line[1:]] for line in stack]
        stack[-1][0] = shorten(unquoted(rows[lowest + 1][0]))
    return stack


def _names_index(row: Row, stack: list[Row]) -> bool:
    """Under names of several levels, pandas gives the index's name a line of its own."""
    levels = len(stack) > 1 and all(all(line[1:]) for line in stack) and not are_units(stack[-1])
    return levels and width(row) == 1 and len(row) == len(stack[-1])


def _ends_settings(rows: list[Row], at: int, *, over_values: bool) -> bool:
    """Whether a line is the last of a list of "Key,value", over columns that have no names."""
    if width(rows[at]) != 2:
        return False
    in_a_list = [width(row) for row in rows[:at][-2:]] == [2, 2]
    has_value = is_value(rows[at][1]) and not is_value(rows[at][0])
    return (in_a_list and has_value) if over_values else (in_a_list or has_value)


def _is_setting(rows: list[Row], at: int, line: Row, kinds: list[CellKind]) -> bool:
    """Whether a line over the names is a title or a "Key,value", and no part of them."""
    filled = [cell for cell in line if cell]
    if len(line) < len(kinds) - 1 or _SETTING.fullmatch(filled[0] if filled else ""):
        return True
    if width(line) > max(len(kinds), width(rows[at + 1])):
        return True
    if any(FILE.search(cell) or PROSE.search(cell) for cell in filled):
        return True
    if width(line) > 2 or not line[0]:
        return False
    in_a_list = at > 0 and width(rows[at - 1]) == 2
    wordy = any(len(cell.split()) > 2 or re.search(r"\d", cell) for cell in filled)
    return len(kinds) > 2 or in_a_list or wordy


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
