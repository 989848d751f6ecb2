"""Which of a table's columns are the inputs, and which is y."""

import re
from typing import NamedTuple

from animate.data.checks import check_size
from animate.data.labels import fold
from animate.data.options import DataOptions
from animate.data.tables import cells
from animate.data.tables.columns import ROW, Column, Finder, lookup_key, menu
from animate.errors import AnimateError


class Choice(NamedTuple):
    inputs: list[Column]
    output: Column
    where: dict[Column, list[str]]  # the values that each of these columns may have
    remarks: list[str]


def choose(columns: list[Column], options: DataOptions) -> Choice:
    """The columns that were asked for. The others only where the table leaves no doubt."""
    present = [each for each in columns if each.kind != "missing" or each.name]
    finder = Finder(columns)
    where: dict[Column, list[str]] = {}
    for key, value in options.where:
        where.setdefault(finder.one("--where", key), []).append(value)
    output = finder.one("--y", options.y) if options.y else None
    rest = [each for each in present if each is not output and each not in where]

    inputs = []
    if options.x and (fold(options.x) != "all" or finder.named(options.x)):
        inputs = finder.several(options.x)
    output = output or next(iter(_called("y", rest, inputs, most=1)), None)
    if options.x and not inputs and output:
        usable = [each for each in rest if each.kind in cells.VALUES and each is not output]
        inputs = [each for each in usable if not _is_index(each, columns)]
    inputs = inputs or _called("x", rest, [], most=1) or _called(r"x\d+", rest, [], len(rest))
    if not (inputs and output):
        rest = [each for each in rest if each is not output and each not in inputs]
        inputs, output = _by_place(rest, inputs, output, columns, options.task)
        if inputs == [ROW]:
            finder.remarks.append("The table has one column, so x is the number of the row.")

    check_size(0, len(inputs))
    if output in inputs or len(set(inputs)) < len(inputs):
        raise AnimateError(f"--x and --y name one column twice. {menu(present)}")
    for column in inputs:
        if column.kind == "text":
            raise AnimateError(
                f"Column {column} holds text, but an input needs numbers. {menu(present)}"
            )
    if output.kind == "date":
        raise AnimateError(f"Column {output} holds dates, which cannot be y. {menu(present)}")
    return Choice(inputs, output, where, finder.remarks)


def _called(pattern: str, columns: list[Column], taken: list[Column], most: int) -> list[Column]:
    found = [
        each for each in columns if re.fullmatch(rf"{pattern}([(\[].*)?", lookup_key(each.label))
    ]
    return [each for each in found if each not in taken] if len(found) <= most else []


def _by_place(
    rest: list[Column],
    inputs: list[Column],
    output: Column | None,
    columns: list[Column],
    task: str | None,
) -> tuple[list[Column], Column]:
    """Fill what is still open from the columns that are left, in their order."""
    if not inputs and len(rest) + (output is not None) == 1:
        return [ROW], output or rest[0]
    needed = (not inputs) + (output is None)
    for column in [each for each in rest if _is_index(each, columns)]:
        if len(rest) > needed:
            rest.remove(column)
    if len(rest) == needed:
        rest.sort(key=lambda each: each.kind != "date")  # dates can only be x
        return inputs or rest[:1], output or rest[-1]
    if not inputs and len(rest) > needed:
        if output is None and all(each.is_binary for each in rest):  # a truth table
            return rest[:-1], rest[-1]
        classes = output and (task == "classify" or output.kind == "text" or output.is_binary)
        if output and classes and all(each.kind in cells.VALUES for each in rest):
            return rest, output
    present = [each for each in columns if each.kind != "missing" or each.name]
    raise AnimateError(f"It is not clear which columns to use. {menu(present)}")


def _is_index(column: Column, columns: list[Column]) -> bool:
    """Whether it only names the rows. A column that has a name must say so."""
    found = [cells.tidy(cell).removesuffix(".0") for cell in column.sample]
    if found and cells.kind(found[-1]) == "text" and column.kind == "number":
        found.pop()  # "Total"
    distinct = len(set(found)) == len(found) > 0
    counts = all(cell.isdecimal() for cell in found)
    if column.name or column.kind == "missing":
        return column.is_called_index and distinct and (counts or column.kind == "text")
    if any(each.name for each in columns):
        first_filled = next(each.position for each in columns if each.kind != "missing")
        return column.position == first_filled and distinct and (counts or column.kind == "text")
    return any(found == [str(n) for n in range(first, first + len(found))] for first in (0, 1))
