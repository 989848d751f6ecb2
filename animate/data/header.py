"""Where a table's values start, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass

from animate.data.cells import CellKind, is_value, kind, tidy
from animate.errors import AnimateError

Row = list[str]

_RULE = re.compile(r"[ :+]*[-=]{3}[-=: +]*[-=]{3}[ :+]*")
_UNIT = re.compile(
    r"|[(\[].*[)\]]|\S{1,3}|\S{1,4}/\S{1,4}|units?|years?|days?|hours?|seconds?|deg ?\w"
)


@dataclass(frozen=True)
class Column:
    position: int  # from 0
    name: str  # empty where the table gives none
    unit: str
    kind: CellKind  # what most of its cells hold
    counts_rows: bool

    @property
    def label(self) -> str:
        unit = self.unit.strip("()[]")
        return f"{self.name} ({unit})" if self.name and unit.strip("-") else self.name

    def __str__(self) -> str:
        return f"{self.position + 1} {self.name}".strip()


@dataclass(frozen=True)
class Shape:
    start: int  # the first row of values
    columns: list[Column]
    header: Row  # as it stands in the file


def is_comment(row: Row) -> bool:
    """A comment, or a line that is ruled across the table."""
    if row and row[0].startswith(("#", "//", "%", "```")) and _is_marker(row):
        return True
    return bool(_RULE.fullmatch("".join(row)))


def _is_marker(row: Row) -> bool:
    return kind(row[0]) != "missing" or not row[0].strip("#/")  # "#N/A" is a missing value


def width(row: Row) -> int:
    """The number of cells, less the empty ones at the end."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count


def find_shape(rows: list[Row], separator: str | None) -> Shape:
    start = _first_values(rows)
    body = [row for row in rows[start:] if not is_comment(row) and any(map(is_value, row))]
    fields = Counter(map(width, body)).most_common(1)[0][0]
    above = [_names(row, fields, separator) for row in rows[:start]]
    line, units = _header_row(above, body, fields)
    names = [] if line is None else above[line][: width(above[line])]
    cells = [
        [row[at] if at < len(row) else "" for row in body] for at in range(max(fields, len(names)))
    ]
    if names and len(names) < fields:
        if len(names) == fields - 1 and (_counts(cells[0]) or _kind(cells[0]) == "text"):
            names = ["", *names]  # R writes no name over its row names
        elif separator == "," and _split_numbers(body, len(names)):
            raise AnimateError(
                f"It has {len(names)} names over {fields} fields, so its commas seem to be both "
                "separators and parts of numbers. Save it with semicolons or tabs between columns."
            )
    columns = []
    for at, column in enumerate(cells):
        name, unit = (row[at] if at < len(row) else "" for row in (names, units))
        ends_in_total = len(column) > 2 and kind(column[-1]) == "text"
        numbers = column[:-1] if ends_in_total else column
        counts_rows = _counts(numbers) or _is_index(name, names, numbers)
        columns.append(Column(at, name, unit, _kind(column), counts_rows))
    return Shape(start, columns, [] if line is None else rows[line])


def _first_values(rows: list[Row]) -> int:
    filled = {
        line: {at for at, cell in enumerate(row) if is_value(cell)}
        for line, row in enumerate(rows)
        if width(row) and not is_comment(row)
    }
    candidates = [places for places in filled.values() if len(places) > 1]
    if not candidates:
        example = next((" | ".join(rows[line]) for line in reversed(filled)), "")
        raise AnimateError(
            f"No row has two numbers in it; one reads {example[:60]!r}. "
            "A table needs a column of x and a column of y, with a row for each point."
        )
    tally = Counter(at for places in candidates for at in places)
    usual = {at for at, count in tally.items() if 2 * count > len(candidates)} or set(tally)

    def words(line: int) -> int:
        return sum(kind(cell) == "text" for at, cell in enumerate(rows[line]) if at in usual)

    lines = list(filled)
    clean = [len(filled[line] & usual) >= min(2, len(usual)) and not words(line) for line in lines]
    # Prose may hold one line of numbers, so the start is the first two in a row.
    pairs = [at for at in range(len(lines) - 1) if clean[at] and clean[at + 1]]
    first = pairs[0] if pairs else clean.index(True) if any(clean) else len(lines) - 1
    # Rows with gaps or slips just above those are data too. A first row such as "x,2020,2021" or
    # pandas' ",0,1" is not.
    while first and (filled[lines[first - 1]] & usual or not words(lines[first - 1])):
        row = [tidy(cell) for cell in rows[lines[first - 1]]]
        topmost = first == 1 or width(rows[lines[first - 2]]) < width(row)
        if set("".join(row)) == {"-"}:  # the units of columns that have none
            break
        if topmost and (words(lines[first - 1]) or row == ["", *map(str, range(len(row) - 1))]):
            break
        first -= 1
    return lines[first]


def _names(row: Row, fields: int, separator: str | None) -> Row:
    """A row above the values, cleaned up as names."""
    names = [" ".join(cell.replace('"', "").split()) for cell in row]
    if is_comment(names) and (separator == " " or names[0] != "#"):
        names[0] = names[0].lstrip("#/% ")
    if separator != " ":
        return names
    names = [name for name in names if name]
    if len(names) > fields and names[0].endswith(":"):  # NIST's "Data: y x"
        names = names[1:]
    if len(names) > fields:  # "time (s) height (m)"
        names = re.findall(r"\S+(?: [(\[][^)\]]*[)\]])?", " ".join(names))
    return names if fields - 1 <= len(names) <= fields else []


def _header_row(above: list[Row], body: list[Row], fields: int) -> tuple[int | None, Row]:
    """The row with the most different names, and the row of units under it if there is one."""
    used = max(2, fields, *map(width, body))

    def score(line: int) -> int:
        row = above[line]
        return len({cell for cell in row[:used] if kind(cell) != "missing"})

    lines = [line for line, row in enumerate(above) if width(row)][-6:]
    lines = [line for line in lines if width(above[line]) > 1 and score(line)]
    if not lines:
        return None, []
    line = max(reversed(lines), key=score)
    if line - 1 in lines and score(line - 1) == score(line) and _is_units(above[line]):
        line -= not any(cell.endswith(":") for cell in above[line - 1])
    below = above[line + 1] if line + 1 < len(above) else []
    return line, below if _is_units(below) else []


def _is_units(row: Row) -> bool:
    names = {cell.casefold() for cell in row}
    return all(_UNIT.fullmatch(name) for name in names) and not {"x", "y"} <= names


def _kind(cells: list[str]) -> CellKind:
    kinds = Counter(map(kind, cells))
    del kinds["missing"]
    return kinds.most_common(1)[0][0] if kinds else "missing"


def _counts(cells: list[str]) -> bool:
    """Whether the cells read 0, 1, 2… or 1, 2, 3…"""
    found = [tidy(cell).removesuffix(".0") for cell in cells]
    return any(found == [str(n) for n in range(first, first + len(found))] for first in (0, 1))


def _is_index(name: str, names: Row, cells: list[str]) -> bool:
    """Row numbers with gaps, as a filtered or sorted table has them."""
    called = name.casefold() in (
        "",
        "#",
        "index",
        "id",
        "no",
        "no.",
        "row",
        "rownames",
        "unnamed: 0",
    )
    whole = all(tidy(cell).isdigit() for cell in cells)
    return bool(names) and called and whole and len(set(cells)) == len(cells)


def _split_numbers(body: list[Row], names: int) -> bool:
    """Whether surplus fields look like the halves of 1,5 or 1,234.5."""
    uneven = any(width(row) == names for row in body)
    halves = (any(re.fullmatch(r"\d{3}(\.\d+)?", cell) for cell in row[1:]) for row in body)
    whole = all(re.fullmatch(r"-?\d*", cell) for row in body for cell in row[-2:])
    return uneven or whole or (names == 2 and all(halves))
