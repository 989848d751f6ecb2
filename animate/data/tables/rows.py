"""Every line under the heading, accounted for: a row to use, a row that is skipped, or a note."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from animate.data.checks import check_size
from animate.data.tables.cells import VALUES, Row, is_value, kind, width
from animate.data.tables.choice import Choice
from animate.data.tables.columns import ROW, Column
from animate.data.tables.header import Layout
from animate.data.tables.lines import is_blank, is_comment, is_marked, is_naming, tally, unmarked
from animate.data.tables.sheets import Sheet
from animate.errors import AnimateError

_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|[合総小]計)(:| \(.*)?", re.IGNORECASE)
_AVERAGE = re.compile(r"(average|mean|計|平均):?", re.IGNORECASE)
_CHUNK = 500  # rows

# What may become of a line, other than being a plain row. Each completes "Lines …".
_NOTE = "passed over as comments, notes or repeated names"
_SUMMARY = "skipped as totals, or as rows that are commented out"
_MARKED = "that start as comments do, but are used as rows"
_SHORT = "that end early, and are used with their last cells empty"


@dataclass
class Body:
    """The rows' cells, kept as joined text: as separate strings they take ten times the memory."""

    lines: "array[int]" = field(default_factory=lambda: array("q"))  # each row's line number
    chunks: dict[int, list[str]] = field(default_factory=dict)  # by column
    skipped: int = 0
    remarks: list[str] = field(default_factory=list)

    def cells(self, column: Column) -> list[str]:
        return "\0".join(self.chunks[column.position]).split("\0") if self.lines else []


def read_body(sheet: Sheet, layout: Layout, choice: Choice) -> Body:
    """The cells of the chosen columns."""
    wanted = [each for each in (*choice.inputs, choice.output, *choice.where) if each is not ROW]
    body = Body(chunks={column.position: [] for column in wanted})
    ledger = _Ledger(sheet, layout, choice)
    rows = ledger.rows()
    while chunk := list(islice(rows, _CHUNK)):
        lines, filled = zip(*chunk)
        body.lines.extend(lines)
        check_size(len(body.lines), len(choice.inputs))
        columns = list(zip(*filled))
        for position, texts in body.chunks.items():
            texts.append("\0".join(columns[position]))

    body.skipped = len(ledger.fates[_SUMMARY])
    if sum(not is_blank(row) for row in layout.heading) > 1:
        body.remarks.append(f"The values start on line {layout.first_line:,}, under the heading.")
    for fate, met in ledger.fates.items():
        if met:
            listed = ", ".join(map(str, sorted(met)[:5])) + (", …" if len(met) > 5 else "")
            body.remarks.append(f"Lines {fate}: {len(met):,} (line {listed}).")
    return body


class _Ledger:
    """Goes through the lines, and writes down the fate of each that is not a plain row."""

    def __init__(self, sheet: Sheet, layout: Layout, choice: Choice) -> None:
        self.sheet, self.heading = sheet, layout.heading
        self.first, self.count = layout.columns[0], len(layout.columns)
        self.output = choice.output
        self.kinds = [column.kind for column in layout.columns]
        held = [at for at, each in enumerate(self.kinds) if each in VALUES] or [0]
        self.key, self.reach = held[0], held[-1] + 1
        self.fates: dict[str, list[int]] = {_NOTE: [], _SUMMARY: [], _MARKED: [], _SHORT: []}
        self.repeated = {cell for cell, times in Counter(self.first.sample).items() if times > 1}
        # "Total" is a value like any other for --where, and a class where it comes back.
        self.totals_are_values = self.first in choice.where or (
            self.first is self.output and any(map(_TOTAL.fullmatch, self.repeated))
        )

    def rows(self) -> Iterator[tuple[int, Row]]:
        """The rows, each with a cell for every column."""
        count, key, heading = self.count, self.key, self.heading[-4:]
        # What a line of words is depends on whether more rows follow it.
        waiting: list[tuple[int, Row]] = []
        for line, row in islice(self.sheet.rows(), len(self.heading), None):
            plain = (
                len(row) == count
                and (row[key][:1].isdigit() or (row[key][:1] == "-" and row[key][-1:].isdigit()))
                and not (key and _is_special(row[0]))
                and row not in heading
            )
            if not plain:
                if is_blank(row) or self._set_aside(line, row):
                    continue
                if self._is_wordy(row):
                    waiting.append((line, row))
                    continue
                row = self._fitted(line, row)
            if waiting:
                yield from self._between_rows(waiting)
                waiting = []
            yield line, row
        for line, row in waiting:
            has_values = tally(row, self.kinds)[0] and self.reach <= width(row) <= count
            self.fates[_SUMMARY if has_values else _NOTE].append(line)

    def _set_aside(self, line: int, row: Row) -> bool:
        """Comments, repeated names and totals, wherever they stand."""
        if is_marked(row):
            bare = [cell for cell in unmarked(row) if cell or self.sheet.separator != " "]
            values, words = tally(bare, self.kinds)
            fits = not words and self.reach <= len(bare) <= self.count
            if not fits or (is_comment(row) and not values):
                fate = _NOTE
            elif is_comment(row) or not (self.first.kind == "text" or self.first.is_called_index):
                fate = _SUMMARY
            else:
                return False
        elif row in self.heading[-4:]:
            fate = _NOTE
        elif _TOTAL.fullmatch(_first_cell(row)) and not self.totals_are_values:
            fate = _SUMMARY
        else:
            return False
        self.fates[fate].append(line)
        return True

    def _is_wordy(self, row: Row) -> bool:
        """Whether it may be a note or a summary, and no row."""
        if self.first.kind == "text" and _AVERAGE.fullmatch(row[0].strip()):
            return row[0] not in self.repeated
        cell = row[self.key] if self.key < len(row) else ""
        if (
            is_value(cell)
            or is_marked(row)
            or (self.first is self.output and cell in self.repeated)
        ):
            return False
        if kind(cell) == "missing":
            return len(row) < self.reach and not any(map(is_value, row)) and kind(row[0]) == "text"
        if (
            self.sheet.separator == " "
            and self.key
            and sum(map(is_value, row)) >= self.reach - self.key
        ):
            return False  # a name with a space in it has pushed the values aside
        return not re.match(r"\W*\d", cell)

    def _between_rows(self, waiting: list[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
        for line, row in waiting:
            if is_naming(row, self.kinds[: self.reach]) and 1 < width(row) <= self.count:
                raise AnimateError(
                    f"Line {line:,} ({' | '.join(row)[:60]}) may be a faulty row, or the names of "
                    "another table. Correct it, or keep one table in the file."
                )
            if self.first.kind != "text" and _AVERAGE.fullmatch(_first_cell(row)):
                self.fates[_SUMMARY].append(line)
            elif self.count > 1 and not tally(row, self.kinds)[0] and not self._fills(row):
                self.fates[_NOTE].append(line)
            else:
                yield line, self._fitted(line, row)

    def _fills(self, row: Row) -> bool:
        return width(row) > 1 and self.reach <= len(row) <= self.count

    def _fitted(self, line: int, row: Row) -> Row:
        """Refuse a row whose cells may have slid into the wrong columns."""
        separator, count = self.sheet.separator, self.count
        if is_marked(row):
            self.fates[_MARKED].append(line)
            row = row if self.first.kind == "text" else unmarked(row)
        surplus = separator and width(row) > count and self.kinds[-1] != "text"
        slid = surplus and (is_value(row[count]) or tally(row, self.kinds)[1])
        if slid or (separator == " " and 1 < len(row) < self.reach):
            raise AnimateError(
                f"Line {line:,} has {width(row)} fields where the others have {count}, so its "
                "values cannot be matched to columns. Write NA in a gap, and put quotation marks "
                "around a cell that holds a separator."
            )
        if 1 < len(row) < self.reach:
            self.fates[_SHORT].append(line)
        return row + [""] * (count - len(row))


@lru_cache(maxsize=4096)
def _is_special(cell: str) -> bool:
    """Whether a row that starts with this cell needs a closer look."""
    word = cell.strip()
    return is_marked([cell]) or bool(_TOTAL.fullmatch(word) or _AVERAGE.fullmatch(word))


def _first_cell(row: Row) -> str:
    return next(cell for cell in row if cell.strip()).strip()
