"""A file as rows of text cells: workbooks, and text with its separator found."""

import csv
import datetime
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from animate import limits
from animate.data.cells import is_value, kind
from animate.errors import AnimateError

HEAD = 400  # the rows from which a table's shape is judged
SEPARATORS = ("\t", ";", ",", "|", " ")  # on a tie the first wins; " " is any run of blanks

_NOT_TABLES = {
    b"\x89PNG": "a PNG picture",
    b"GIF87a": "a GIF picture",
    b"GIF89a": "a GIF picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"RIFF": "a WebP picture or a sound",
    b"%PDF": "a PDF document",
    b"\x1f\x8b": "a compressed file",
    b"\x93NUMPY": "a numpy array",
    b"PAR1": "a Parquet file",
}
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Sheet:
    rows: Callable[[], Iterator[list[str]]]  # from the top, each time that it is called
    separator: str | None = None  # None in a workbook


def open_sheet(source: str | Path, sheet: str | None, encoding: str | None) -> Sheet:
    data = _read(source)
    for magic, what in _NOT_TABLES.items():
        if data.startswith(magic):
            raise AnimateError(f"It is {what}, not a table. Give a CSV, TSV, text or xlsx file.")
    if data.startswith(_WORKBOOKS):
        return _workbook(data, sheet)
    if sheet is not None:
        raise AnimateError("It is text, which has no sheets. Leave out --sheet.")
    _check_length(max(data.count(b"\n"), data.count(b"\r")))
    text = _decode(data, encoding).lstrip("\ufeff")
    if not text.strip():
        raise AnimateError("It is empty. A table needs two columns of numbers, x and y.")
    head = [line[:5000] for line in islice(_lines(text), HEAD)]
    separator = _separator(head)
    return Sheet(lambda: _split(_lines(text), separator), separator)


def _read(source: str | Path) -> bytes:
    try:
        if str(source) == "-":
            data = sys.stdin.buffer.read(limits.TABLE_BYTES + 1)
        else:
            with Path(source).open("rb") as file:
                data = file.read(limits.TABLE_BYTES + 1)
    except OSError as error:
        raise AnimateError(f"{error.strerror}. Give the path of a table or a run.npz.") from None
    if len(data) > limits.TABLE_BYTES:
        raise AnimateError(
            f"It is over {limits.TABLE_BYTES // 10**6} MB, the limit. Save just the two columns."
        )
    return data


def _check_length(rows: int) -> None:
    if rows > limits.ROWS + HEAD:
        raise AnimateError(f"It has {rows:,} rows; the limit is {limits.ROWS:,}. Give a sample.")


def _decode(data: bytes, encoding: str | None) -> str:
    import chardet

    encoding = encoding or chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    try:
        return data.decode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise AnimateError(f"It is not text ({error}). Try another --encoding.") from None


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        yield from (re.findall(r'"[^"]*"|[^ \t\r\n\u3000]+', line) for line in lines)
        return
    # A quote in a comment must not open a cell that swallows the lines below.
    lines = (line.replace('"', "") if line.startswith("#") else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise AnimateError(
            f"A quotation mark above line {reader.line_num:,} is never closed. Remove it."
        ) from None


def _separator(lines: list[str]) -> str:
    """Each line votes for the separator that splits it best, so that prose cannot outweigh rows."""
    votes, typed = dict.fromkeys(SEPARATORS, 0), False
    for line in lines:
        rows = {each: next(_split([line], each)) for each in SEPARATORS if each in line}
        if scores := {each: _score(row) for each, row in rows.items()}:
            best = max(scores, key=scores.__getitem__)
            votes[best] += max(scores[best], 0)
            typed |= best == " " and scores[best] == 2 and all(map(is_value, rows[best]))
    winner = max(votes, key=votes.__getitem__)
    return " " if typed and winner == "\t" else winner  # a typed table may mix tabs and spaces


def _score(row: list[str]) -> int:
    """Two values are enough. Numbers that are left stuck together count against."""
    if len(row) < 2 or not (values := sum(map(is_value, row))):
        return 0
    stuck = (re.search(r"\d[,;\t|]|[,;\t|]-?\d|^[-\d.]+ +[-\d.]+$", cell) for cell in row)
    return min(2, values - sum(bool(a) and kind(b) == "text" for a, b in zip(stuck, row)))


def _workbook(data: bytes, wanted: str | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        if wanted is None:
            sheets = [book.get_sheet_by_name(name) for name in names]
            sheets = [each for each in sheets if min(each.height, each.width) > 1]
        else:
            folded = [name.casefold() for name in names]
            numbered = {str(number): name for number, name in enumerate(names, 1)}
            name = {**numbered, **dict(zip(folded, names))}.get(wanted.casefold())
            sheets = [book.get_sheet_by_name(name)] if name else []
    except CalamineError as error:
        raise AnimateError(
            f"It is not a workbook that can be read ({error}). Save it again as xlsx or CSV."
        ) from None
    if len(sheets) != 1:
        problem = (
            f"It has no sheet {wanted!r}"
            if wanted
            else f"{len(sheets) or 'None'} of its sheets hold a table"
        )
        raise AnimateError(f"{problem}. Choose with --sheet from: {', '.join(names)}.")
    _check_length(sheets[0].height)
    cells = sheets[0].to_python(skip_empty_area=False)
    return Sheet(lambda: ([_spell(cell) for cell in row] for row in cells))


def _spell(cell: Any) -> str:
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
