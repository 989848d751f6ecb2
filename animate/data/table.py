"""A table, as people save them, as points."""

import re
from itertools import islice
from pathlib import Path

from animate.arrays import Floats
from animate.data import cells
from animate.data.columns import choose
from animate.data.header import Column, Shape, find_shape, is_comment, width
from animate.data.options import DataOptions
from animate.data.sheets import HEAD, Sheet, open_sheet
from animate.data.values import Values, assemble
from animate.errors import AnimateError
from animate.model.data import Data, Variable

_TOTAL = re.compile(r"((grand |sub)?totals?|sum|average|mean|[合総小]?計|平均):?", re.IGNORECASE)


def read_table(source: str | Path, options: DataOptions) -> Data:
    try:
        return _read(open_sheet(source, options.sheet, options.encoding), options)
    except AnimateError as error:
        name = "standard input" if str(source) == "-" else source
        raise AnimateError(f"{name}: {error}") from None


def _read(sheet: Sheet, options: DataOptions) -> Data:
    shape = find_shape(list(islice(sheet.rows(), HEAD)), sheet.separator)
    x, y = choose(shape.columns, options.x, options.y)
    lines, xs, ys = _collect(sheet, shape, x.position, y.position)
    dates = x.kind == "date" or _compact_dates(x, xs)

    def values(column: Column, own: list[str], other: list[str]) -> Floats:
        try:
            if column is x and dates:
                return cells.dates(own, options.dates)
            return cells.numbers(own, options.decimal or _mark(own, other, sheet.separator))
        except cells.BadCell as bad:
            at = bad.args[0]
            what = "date" if column is x and dates else "number"
            raise AnimateError(
                f"Line {lines[at]:,}, column {column}: {own[at][:40]!r} is not a {what} like the "
                "others. Correct it, or empty the cell to skip the row."
            ) from None

    unnamed = any(each.name for each in shape.columns) or len(shape.columns) > 2
    labels = [
        each.label or (f"column {each.position + 1}" if unnamed else axis)
        for each, axis in ((x, "x"), (y, "y"))
    ]
    inputs = [Values(Variable(labels[0], dates), values(x, xs, ys))]
    return assemble(inputs, Values(Variable(labels[1]), values(y, ys, xs)), options.task)


def _collect(sheet: Sheet, shape: Shape, x: int, y: int) -> tuple[list[int], list[str], list[str]]:
    """The line number and the two cells of each row of values."""
    lines, xs, ys = [], [], []
    count = len(shape.columns)
    for line, row in islice(enumerate(sheet.rows(), 1), shape.start, None):
        if len(row) != count or not row[0][:1].isdigit():  # anything but a plain row
            if not width(row) or is_comment(row) or row == shape.header:
                continue
            _check_width(row, line, shape, sheet.separator)
            row = row + [""] * count
            if _TOTAL.fullmatch(row[0].strip()):
                row = [""] * count
        lines.append(line)
        xs.append(row[x])
        ys.append(row[y])
    # Under the values may stand notes, which are no rows, and totals, which are skipped rows.
    end = len(xs)
    while end and (cells.kind(xs[end - 1]) == "text" or cells.kind(ys[end - 1]) == "missing"):
        end -= 1
    for at in reversed(range(end, len(xs))):
        if cells.kind(xs[at]) == "text" and not re.match(r"\W*\d", xs[at]):
            if cells.is_value(ys[at]):
                xs[at] = ""
            else:
                del lines[at], xs[at], ys[at]
    return lines, xs, ys


def _check_width(row: list[str], line: int, shape: Shape, separator: str | None) -> None:
    """Refuse a row whose cells may have slid into the wrong columns."""
    count = len(shape.columns)
    if separator is None or not cells.is_value(row[0]):
        return
    surplus = width(row) > count and cells.is_value(row[count]) and shape.columns[-1].kind != "text"
    if surplus or (separator == " " and 1 < len(row) < count):
        raise AnimateError(
            f"Line {line:,} has {width(row)} fields where the others have {count}, so its values "
            "cannot be matched to columns. Write NA in a gap, and quote numbers that hold commas."
        )


def _compact_dates(column: Column, values: list[str]) -> bool:
    """Dates such as 20240131, under a name that says so."""
    compact = re.compile(r"(19|20)\d\d[01]\d[0-3]\d")
    return bool(re.search(r"date|day|ymd|日", column.name, re.IGNORECASE)) and all(
        compact.fullmatch(value) or cells.kind(value) == "missing" for value in values
    )


def _mark(own: list[str], other: list[str], separator: str | None) -> str:
    """The decimal mark of a column: by its own numbers, or else by its neighbour's."""
    if mark := cells.decimal_mark(own):
        return mark
    doubtful = ",." if separator == ";" else ","
    example = next(
        (cell for cell in own if any(sign in cell for sign in doubtful) and cells.is_value(cell)),
        None,
    )
    if example is None:
        return "point"
    if mark := cells.decimal_mark(other):
        return mark
    raise AnimateError(
        f"{example.strip()!r} may hold a decimal mark or a thousands mark. "
        "Add --decimal point or --decimal comma."
    )
