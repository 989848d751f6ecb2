"""What one line of a table is, given what its columns hold."""

import re
from collections.abc import Sequence

from animate.data.tables.cells import VALUES, CellKind, Row, kind, width

MARKERS = ("#", "//", "%", "```")

_RULE = re.compile(r"[ :+]*[-=_]{3}[-=_: +]*")
_NUMERIC = ("number", "quantity", "truth")


def is_blank(row: Row) -> bool:
    """An empty line, or one that is only ruled across the table."""
    text = "".join(row).strip()
    return not text.strip("#`") or (len(text) > 5 and bool(_RULE.fullmatch(text)))


def is_marked(row: Row) -> bool:
    """Whether it starts as a comment does. #N/A is a missing value."""
    first = row[0].lstrip() if row else ""
    return first.startswith(MARKERS) and (kind(first) != "missing" or not first.strip("#/"))


def is_comment(row: Row) -> bool:
    """A line such as "#4,1.5,2" is marked too, but may be a row."""
    if not is_marked(row):
        return False
    glued = re.match(r"\s*(#|//|%)[^\s#]", row[0])
    return not (glued and any(cell.strip() and kind(cell) != "text" for cell in row[1:]))


def unmarked(row: Row) -> Row:
    return [row[0].lstrip("#/% "), *row[1:]] if is_marked(row) else row


def tally(row: Row, kinds: Sequence[CellKind]) -> tuple[int, int]:
    """In the columns that hold values: how many of the row's cells are such, and how many not."""
    values = words = 0
    for cell, usual in zip(row, kinds):
        found = kind(cell)
        if usual in VALUES and found != "missing":
            if found == usual or (found == "number" and usual in _NUMERIC):
                values += 1
            else:
                words += 1
    return values, words


def is_naming(row: Row, kinds: Sequence[CellKind]) -> bool:
    """Whether it has a different word over each column, as a line of names does."""
    values, words = tally(row, kinds)
    wanted = sum(each in VALUES for each in kinds)
    filled = [cell for cell in row if cell.strip()]
    distinct = len(set(filled)) > 1 or len(kinds) == 1
    return not values and 2 * words > wanted and distinct and width(row) >= len(kinds) - 1
