"""A column of a table's cells as values, by what the cells hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from animate.data.labels import TRUTHS, fold, read_labels
from animate.data.options import DataOptions
from animate.data.tables import cells, dates, numerals
from animate.data.tables.readings import BadCell, unlike
from animate.data.values import Values, are_few, shorten
from animate.errors import AnimateError
from animate.model.data import Variable


@dataclass(frozen=True)
class Reader:
    options: DataOptions
    separator: str | None
    table_mark: str | None  # the decimal mark, where any of the table's numbers tell it

    def input(self, name: str, column: list[str]) -> Values:
        kind = _kind(name, column)
        if kind == "date":
            return dates.read_dates(name, column, self.options.dates)
        if kind == "clock":
            return dates.read_clocks(name, column, output=False)
        if kind == "truth" or _are_truths(column):
            return Values(Variable(name), np.array(_truths(column), np.float64))
        return dates.as_dates(self._numbers(name, column, output=False))

    def output(self, name: str, column: list[str]) -> Values:
        kind = _kind(name, column)
        if kind == "clock":
            return dates.read_clocks(name, column, output=True)
        if kind in ("text", "truth") or _are_truths(column):
            return _labels(name, column)
        try:
            return self._numbers(name, column, output=True)
        except BadCell as bad:
            few = are_few(len(set(column)), len(column))
            if self.options.task == "classify" or (few and kind == "quantity"):  # 1st, 2nd, 3rd
                return _labels(name, column)
            if few:
                bad.problem += ". If the column holds classes, add --task classify"
            raise

    def _numbers(self, name: str, column: list[str], *, output: bool) -> Values:
        numbers, unit = numerals.read_numbers(column, self._marks(column))
        if unit and unit not in re.split(r"[ _()\[\]（）]", name):
            name = shorten(f"{name} ({unit})")
        missing, remarks = self.options.missing, []
        if missing is None:
            codes = numerals.gap_codes(numbers, output=output)
        else:
            codes = [float(code) for code in missing.split(",") if code != "none"]
        for code in codes:
            gaps = numbers == code
            numbers[gaps] = np.nan
            if missing is None:
                remarks.append(
                    f"In {name!r}, {code:.12g} is taken to mark a gap, which skips {gaps.sum():,} "
                    "of the rows. Add --missing none if it is a real value."
                )
        return Values(Variable(name), numbers, remarks=tuple(remarks))

    def _marks(self, column: list[str]) -> Sequence[str]:
        """The decimal marks that the column may have: by its own numbers, or else the table's."""
        joined = "".join(column)
        if "," not in joined and "." not in joined:
            return ["point"]
        if mark := self.options.decimal or numerals.decimal_mark(column):
            return [mark]
        if self.separator is not None and self.table_mark:
            return [self.table_mark]
        # 1.250 is taken as written, unless there is a sign that points part the thousands.
        beside_hundreds = any(len(cell) == 3 and cell.isdigit() for cell in column)
        points_in_doubt = self.separator == ";" or (
            self.separator not in (",", None) and beside_hundreds
        )
        if points_in_doubt or "," in joined:
            return ["point", "comma"]
        return ["point"]


def _kind(name: str, column: list[str]) -> cells.CellKind:
    kind = cells.column_kind(column[:: 1 + len(column) // 400])
    if kind == "missing":
        kind = cells.column_kind(set(column))
    if kind == "missing":
        raise AnimateError(f"The column {name!r} holds no values. Choose another, with --x or --y.")
    return kind


def _are_truths(column: list[str]) -> bool:
    """Whether it holds only words such as TRUE, mixed perhaps with 0 and 1."""
    if len(set(column[:100])) > 30:
        return False
    found = {fold(cell) for cell in set(column) if cells.kind(cell) != "missing"}
    words = found - {"0", "1", "0.0", "1.0"}
    return bool(words) and words <= TRUTHS.keys()


def _truths(column: list[str]) -> list[bool | None]:
    known: dict[str, bool | None] = {}
    for cell in dict.fromkeys(column):
        word = fold(cells.tidy(cell)).removesuffix(".0")
        known[cell] = (TRUTHS | {"0": False, "1": True}).get(word)
        if known[cell] is None and cells.kind(cell) != "missing":
            raise unlike(column.index(cell), "true or false")
    return [known[cell] for cell in column]


def _labels(name: str, column: list[str]) -> Values:
    """Among words, "none" is a class. So is "×" beside "○", and "-" beside "+"."""
    found = {cell: fold(cell) for cell in set(column)}
    classes = set() if _are_truths(column) else {"none", "nil", "unknown", "なし", "不明", "×"}
    if "+" in found.values():
        classes.add("-")
    spelled = {
        cell: None
        if cells.kind(cell) == "missing" and word not in classes
        else cells.unquoted(cell)
        for cell, word in found.items()
    }
    values = read_labels(name, [spelled[cell] for cell in column])
    if _are_truths(column) and {"true", "false"} & set(found.values()):
        truths = np.array(_truths(column), np.float64)
        return replace(values, numbers=truths, labels=(False, True))
    return values
