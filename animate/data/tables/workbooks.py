"""One sheet of a workbook as numbered rows of text cells."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from animate.data.checks import check_size
from animate.data.tables.cells import Row, is_value
from animate.errors import AnimateError

_AREA = 3_000_000  # cells that a sheet may span, however few of them are filled
_UNPACKED_BYTES = 1_000_000_000
_SMALL_BYTES = 2_000_000  # to find the merged cells, a sheet must be read twice
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')

Cells = list[list[Any]]


def read_workbook(data: bytes, wanted: str | None) -> Callable[[], Iterator[tuple[int, Row]]]:
    # The reader finds no merged cells in an ods file, whose values are in content.xml.
    merges = len(data) < _SMALL_BYTES and b"content.xml" not in data
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        tables = {}
        for name in names if wanted is None else [_find(names, wanted)]:
            _check_area(data, name)
            sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
            check_size(sheet.height)
            if sheet.height:
                tables[name] = sheet.to_python(skip_empty_area=False)
                if merges:
                    _spread_merged(tables[name], sheet)
    except (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError) as error:
        raise AnimateError(
            f"It is not a workbook that can be read ({error}). Save it again as xlsx or CSV."
        ) from None
    worth = {name: _worth(cells) for name, cells in tables.items()}
    best = [name for name in tables if worth[name] == max(worth.values())]
    if not best:
        raise AnimateError("It is empty. A table needs a row of values for each point.")
    if len(best) > 1:
        raise AnimateError(
            f"{len(best)} of its sheets may hold the table. "
            f"Choose with --sheet from: {', '.join(names)}."
        )
    cells = tables[best[0]]
    return lambda: enumerate(([_spell(cell) for cell in row] for row in cells), 1)


def _find(names: list[str], wanted: str) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    found = (numbered | {name.casefold(): name for name in names}).get(wanted.casefold())
    if found is None:
        raise AnimateError(
            f"It has no sheet {wanted!r}. Choose with --sheet from: {', '.join(names)}."
        )
    return found


def _spread_merged(cells: Cells, sheet: CalamineSheet) -> None:
    """A name that is merged across columns belongs to each. A title or a note does not."""
    for (top, left), (_, right) in sheet.merged_cell_ranges:
        row = cells[top] if top < len(cells) else []
        if left >= len(row) or is_value(_spell(row[left])):
            continue
        at_margin = sheet.start is not None and left == sheet.start[1]
        if not at_margin:
            row[left : right + 1] = [row[left]] * len(row[left : right + 1])


def _worth(cells: Cells) -> int:
    """2 for a table of several columns, 1 for a single column of values, 0 for notes."""
    rows = ([_spell(cell) for cell in row if cell != ""] for row in cells[:400])
    widths = sorted(len(row) for row in rows if any(map(is_value, row)))
    return min(2, widths[-2]) if len(widths) > 1 else 0


def _check_area(data: bytes, name: str) -> None:
    """The reader lays out every cell up to the last, so one stray cell could take gigabytes."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        part = _part(archive, name)
        if part is None:
            return
        if archive.getinfo(part).file_size > _UNPACKED_BYTES:
            raise AnimateError(f"Its sheet {name!r} is too large to read. Save it as CSV.")
        filled, lowest, rightmost = 0, (b"A", b"1"), (b"A", b"1")
        with archive.open(part) as file:
            rest = b""
            while chunk := file.read(1 << 22):
                whole, _, rest = (rest + chunk).rpartition(b"<")
                rest = b"<" + rest
                found = _FILLED_CELL.findall(whole)
                filled += len(found)
                lowest = found[-1] if found else lowest
                rightmost = max([rightmost, *found], key=lambda cell: (len(cell[0]), cell[0]))
    columns = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(rightmost[0])))
    if int(lowest[1]) * columns > max(_AREA, 10 * filled):
        ends = " and ".join(dict.fromkeys(b"".join(end).decode() for end in (lowest, rightmost)))
        raise AnimateError(
            f"Its sheet {name!r} has only {filled:,} filled cells, but reaches as far as {ends}. "
            "Delete the stray cells there, or copy the table to a new workbook."
        )


def _part(archive: zipfile.ZipFile, name: str) -> str | None:
    """Where an xlsx file keeps a sheet. None in the other kinds of workbook."""
    parts = archive.namelist()
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(parts):
        return None
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        for key, value in sheet.items():
            if sheet.get("name") == name and key.endswith("}id"):
                part = "xl/" + targets.get(value, "").removeprefix("/xl/")
                return part if part in parts else None
    return None


def _spell(cell: Any) -> str:
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    if isinstance(cell, datetime.timedelta) and cell < datetime.timedelta(0):
        return f"-{-cell}"
    return str(cell)
