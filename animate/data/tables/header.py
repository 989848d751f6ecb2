"""Where a table's heading ends and its values start.

The commonest pattern of cells marks the body. From there the search goes upwards: each line is a
row, however faulty, until one of them names the columns.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from animate.data.tables.cells import (
    VALUES,
    CellKind,
    Row,
    column_kind,
    is_value,
    kind,
    tidy,
    width,
)
from animate.data.tables.columns import Column
from animate.data.tables.lines import is_blank, is_comment, is_marked, is_naming, tally, unmarked
from animate.data.tables.names import find_names
from animate.data.tables.numbered import counts_from_zero, numbers_are_names
from animate.data.tables.sheets import HEAD, Sheet
from animate.errors import AnimateError

_HEAD_CELLS = 60_000  # a very wide table is judged from fewer rows


@dataclass(frozen=True)
class Layout:
    heading: list[Row]  # all that stands above the values
    first_line: int  # of the values
    columns: list[Column]
    remarks: tuple[str, ...]


def find_layout(sheet: Sheet) -> Layout:
    numbers, rows = map(list, zip(*_head(sheet)))
    usual = _usual_rows(rows)
    kinds = _kinds([rows[at] for at in _telling(rows, usual[len(usual) // 4], usual[-1] + 1)])
    start = _first_row(rows, _past_preamble(rows, usual, kinds), kinds)
    body = [rows[at] for at in _telling(rows, start, len(rows))]

    remarks = []
    above: Row = next((row for row in reversed(rows[:start]) if not is_blank(row)), [])
    named = is_naming(unmarked(above), kinds)
    if len(body) > 2 and body[0] is rows[start] and numbers_are_names(body, named=named):
        remarks.append(
            f"Line {numbers[start]:,} is read as the columns' names, though they are numbers. "
            "If it is a point, put a line of names above it."
        )
        start, body = start + 1, body[1:]
    elif not above and counts_from_zero(rows[start]):
        remarks.append(
            f"Line {numbers[start]:,} is read as a point. If it only numbers the columns, as "
            "pandas does, put names in its place."
        )

    kinds = _kinds(body)
    names = find_names(rows, start, kinds, sheet)
    cells = list(zip_longest(*body, fillvalue=""))
    columns = [
        Column(at, words, unit, cells[at] if at < len(cells) else ())
        for at, (words, unit) in enumerate(names)
    ]
    return Layout(rows[:start], numbers[start], columns, tuple(remarks))


def _head(sheet: Sheet) -> Iterator[tuple[int, Row]]:
    cells = 0
    for count, (number, row) in enumerate(sheet.rows()):
        if count == HEAD or (count > 30 and cells > _HEAD_CELLS):
            return
        cells += width(row)
        yield number, row


def _holds_values(row: Row) -> bool:
    return not is_comment(row) and any(map(is_value, row))


def _telling(rows: list[Row], start: int, stop: int) -> list[int]:
    """The rows that show what the columns hold. "#4,1.5" may be commented out, so it comes last."""
    filled = [at for at in range(start, stop) if _holds_values(rows[at])]
    plain = [at for at in filled if not is_marked(rows[at])]
    return plain if len(plain) > 1 else filled


def _usual_rows(rows: list[Row]) -> list[int]:
    """The rows with the commonest pattern. Several values in a row weigh far more than one."""
    patterns: dict[tuple[CellKind, ...], list[int]] = {}
    for at in _telling(rows, 0, len(rows)):
        pattern = [kind(cell) for cell in rows[at]]
        while pattern[-1] not in VALUES:
            pattern.pop()
        patterns.setdefault(tuple(pattern), []).append(at)
    if all(len(at) == 1 and set(each) <= {"text", "truth"} for each, at in patterns.items()):
        example = next((" | ".join(row) for row in reversed(rows) if width(row)), "")
        raise AnimateError(
            f"No line holds a number; one reads {example[:60]!r}. A table needs a row of values "
            f"for each point, starting within its first {HEAD} lines."
        )

    def weight(pattern: tuple[CellKind, ...]) -> tuple[bool, int, int]:
        count, several = len(patterns[pattern]), sum(each in VALUES for each in pattern) > 1
        return count > 1, count * (8 if several else 1), patterns[pattern][-1]

    return patterns[max(patterns, key=weight)]


def _kinds(body: list[Row]) -> list[CellKind]:
    """What each column holds, up to the last one that most rows reach."""
    lengths = Counter(map(len, body)).most_common(1)[0][0]
    columns = list(zip_longest(*body, fillvalue=""))[:lengths]
    while not "".join(columns[-1]).strip():  # a separator at the end of each line
        columns.pop()
    return [column_kind(cells) for cells in columns]


def _past_preamble(rows: list[Row], usual: list[int], kinds: list[CellKind]) -> int:
    """The first usual row of the table itself. An instrument's settings may look like a few."""
    blocks = [[usual[0]]]
    for previous, at in pairwise(usual):
        between = rows[previous + 1 : at]
        if any(is_naming(row, kinds) and row not in rows[: usual[0]] for row in between):
            blocks.append([])
        blocks[-1].append(at)
    longest = max(blocks, key=len)
    for block in blocks:
        few = len(block) <= 5 and 3 * len(block) <= len(longest)
        if not few:
            return block[0]
        # Between two lines of names, with nothing to set them apart, they are rows.
        ends = (rows[block[0] - 1] if block[0] else [], rows[block[-1] + 1])
        if all(is_naming(row, kinds) and width(row) == len(kinds) for row in ends):
            return block[0]
    return longest[0]


def _first_row(rows: list[Row], start: int, kinds: list[CellKind]) -> int:
    """Rows with gaps or slips, just above the first usual one, belong to the values too."""
    above = [at for at in range(start) if not (is_blank(rows[at]) or is_comment(rows[at]))]
    while above:
        row = unmarked(rows[above[-1]])
        values, words = tally(row, kinds)
        higher = rows[above[-2]] if len(above) > 1 else []
        topmost = width(higher) < max(width(row), len(kinds) - 1) or (
            width(higher) < len(kinds) and not is_naming(higher, kinds)
        )
        if words and (topmost or not values or _are_names(row, higher, kinds)):
            break
        if topmost and (not values or len(row) < len(kinds)):  # a title, or a count of the rows
            break
        if set("".join(map(tidy, row))) == {"-"}:  # the units of columns that have none
            break
        start = above.pop()
    return start


def _are_names(row: Row, higher: Row, kinds: list[CellKind]) -> bool:
    """Whether a line of both words and numbers is a header such as "time,1,2", and no faulty row.

    A faulty row has a header or another row above it, and its slip is mostly still digits.
    """
    words = [cell for cell, usual in zip(row, kinds) if usual in VALUES and kind(cell) == "text"]
    if any(character.isdigit() for word in words for character in word):
        return False
    return bool(words) and tally(higher, kinds)[1] > 0 and not is_naming(higher, kinds)
