"""Which of a table's columns are the inputs, and which is y."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from animate.data import cells
from animate.data.checks import check_size
from animate.data.labels import fold
from animate.data.options import DataOptions
from animate.data.values import shorten
from animate.errors import AnimateError
from animate.options import suggestion

_INDEX = re.compile(
    r"#|№|index|idx|no\.?|nr\.?|obs|row( ?(names?|no\.?|number))?|unnamed: \d+"
    r"|(.*[ _.])?id|番号|連番"
)


@dataclass(frozen=True, eq=False)
class Column:
    position: int  # from 0
    words: tuple[str, ...]  # its name, from each line that the name runs over
    unit: str = ""
    sample: Sequence[str] = ()  # its first cells

    @cached_property
    def name(self) -> str:
        return shorten(" ".join(self.words))

    @cached_property
    def label(self) -> str:
        unit = self.unit.strip("()[] ")
        return f"{self.name} ({unit})" if self.name and unit.strip("-") else self.name

    @cached_property
    def kind(self) -> cells.CellKind:
        return cells.column_kind(self.sample)

    @property
    def is_binary(self) -> bool:
        return bool(self.sample) and all(
            cells.kind(cell) == "truth" or cell.strip() in ("0", "1") for cell in self.sample
        )

    @property
    def is_called_index(self) -> bool:
        return bool(_INDEX.fullmatch(fold(self.name)) or re.search(r"[a-z]I[Dd]$", self.name))

    def __str__(self) -> str:
        name = self.name if len(self.name) <= 60 else self.name[:59] + "…"
        return f"{self.position + 1} {name}".strip()


ROW = Column(-1, ("row",))  # stands for the rows' own numbers, from 1


class Choice(NamedTuple):
    inputs: list[Column]
    output: Column
    where: dict[Column, list[str]]  # the values that each of these columns may have
    remarks: list[str]


def choose(columns: list[Column], options: DataOptions) -> Choice:
    """The columns that were asked for. The others only where the table leaves no doubt."""
    present = [each for each in columns if each.kind != "missing" or each.name]
    finder = _Finder(columns)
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
    inputs = inputs or _called("x", rest, [], most=1) or _called(r"x_?\d+", rest, [], len(rest))
    if not (inputs and output):
        rest = [each for each in rest if each is not output and each not in inputs]
        inputs, output = _by_place(rest, inputs, output, columns, options.task)
        if inputs == [ROW]:
            finder.remarks.append("The table has one column, so x is the number of the row.")

    check_size(0, len(inputs))
    if output in inputs or len(set(inputs)) < len(inputs):
        raise AnimateError(f"--x and --y name one column twice. {_menu(present)}")
    for column in inputs:
        if column.kind == "text":
            raise AnimateError(
                f"Column {column} holds text, but an input needs numbers. {_menu(present)}"
            )
    if output.kind == "date":
        raise AnimateError(f"Column {output} holds dates, which cannot be y. {_menu(present)}")
    return Choice(inputs, output, where, finder.remarks)


def _called(pattern: str, columns: list[Column], taken: list[Column], most: int) -> list[Column]:
    found = [each for each in columns if re.fullmatch(rf"{pattern}([(\[].*)?", _key(each.label))]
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
        return inputs or rest[:1], output or rest[-1]
    if not inputs and len(rest) > needed:
        if output is None and all(each.is_binary for each in rest):  # a truth table
            return rest[:-1], rest[-1]
        classes = output and (task == "classify" or output.kind == "text" or output.is_binary)
        if output and classes and all(each.kind in cells.VALUES for each in rest):
            return rest, output
    present = [each for each in columns if each.kind != "missing" or each.name]
    raise AnimateError(f"It is not clear which columns to use. {_menu(present)}")


def _is_index(column: Column, columns: list[Column]) -> bool:
    """Whether it only names the rows. A column that has a name must say so."""
    found = [cells.tidy(cell).removesuffix(".0") for cell in column.sample]
    if found and cells.kind(found[-1]) == "text" and column.kind == "number":
        found.pop()  # "Total"
    distinct = len(set(found)) == len(found) > 0
    counts = all(cell.isdecimal() for cell in found)
    if column.name:
        return column.is_called_index and distinct and (counts or column.kind == "text")
    if any(each.name for each in columns):
        return distinct and (counts or column.kind == "text")
    return any(found == [str(n) for n in range(first, first + len(found))] for first in (0, 1))


def _key(name: str) -> str:
    return re.sub(r"[ _]", "", fold(shorten(name)))


class _Finder:
    """Looks columns up. A whole name wins over a part of one, and a name over a number."""

    def __init__(self, columns: list[Column]) -> None:
        self.columns = columns
        self.remarks: list[str] = []
        self.whole: dict[str, list[Column]] = {}
        self.part: dict[str, list[Column]] = {}
        for column in columns:
            for key in {_key(column.name), _key(column.label)} - {""}:
                self.whole.setdefault(key, []).append(column)
            bare = [re.sub(r"\s*[(\[（].*[)\]）]$", "", word) for word in column.words]
            for key in {_key(word) for word in (*column.words, *bare, " ".join(bare))} - {""}:
                self.part.setdefault(key, []).append(column)

    def named(self, key: str) -> list[Column]:
        alike = self.whole.get(_key(key), [])
        exact = [each for each in alike if each.name == key.strip()]
        return exact or alike or self.part.get(_key(key), [])

    def one(self, flag: str, key: str) -> Column:
        named, number = self.named(key), key.strip()
        numbered = [each for each in self.columns if str(each.position + 1) == number]
        if len({each.name for each in named}) > 1:
            listed = " and ".join(map(str, named[:6]))
            raise AnimateError(
                f"{flag} {key} fits columns {listed}. Give a whole name or a number."
            )
        if named and numbered and numbered[0] not in named:
            self.remarks.append(
                f"{flag} {key} is taken as the name of column {named[0].position + 1}, and not as "
                f"the number of column {numbered[0]}."
            )
        elif len(named) > 1:
            self.remarks.append(
                f"{len(named)} columns are called {named[0].name!r}, and the first is used. "
                f"{flag} {named[1].position + 1} takes the next."
            )
        if found := named or numbered:
            return found[0]
        if flag == "--x" and fold(key) == "row":
            return ROW
        hint = suggestion(shorten(key), [each.name for each in self.columns[:2000]])
        raise AnimateError(f"It has no column {key!r:.80} for {flag}.{hint} {_menu(self.columns)}")

    def several(self, keys: str) -> list[Column]:
        """A name may hold commas itself, so the longest name that fits is taken first."""
        found, pieces = [], keys.split(",")
        while pieces:
            lengths = range(min(len(pieces), 8), 1, -1)
            length = next((n for n in lengths if self.named(",".join(pieces[:n]))), 1)
            key, pieces = ",".join(pieces[:length]), pieces[length:]
            run = re.fullmatch(r" *(\d{1,6})[-:](\d{1,6}) *", key)
            if run and not self.named(key) and 0 < int(run[1]) <= int(run[2]) <= len(self.columns):
                found += self.columns[int(run[1]) - 1 : int(run[2])]
            else:
                found.append(self.one("--x", key))
        return found


def _menu(columns: list[Column]) -> str:
    first: dict[str, Column] = {}
    for each in columns:
        first.setdefault(each.name or str(each), each)
    listed = ", ".join(map(str, list(first.values())[:60])) + (", …" if len(first) > 60 else "")
    return (
        f"Choose with --x and --y, by name or number, from: {listed}. "
        "--x row takes the rows' numbers, and --x A,B or --x all several inputs."
    )
