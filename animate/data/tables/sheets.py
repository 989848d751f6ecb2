"""A file as numbered rows of text cells."""

import csv
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from animate import limits
from animate.data.checks import check_size
from animate.data.options import DataOptions
from animate.data.tables.cells import Row, is_value, kind
from animate.errors import AnimateError

HEAD = 400  # the rows from which a table's layout is judged
SEPARATORS = ("\t", ";", ",", "|", " ")  # on a tie the first wins; " " is any run of blanks
WORD = re.compile(r'"[^"]*"|[^ \t\r\n\u3000]+')

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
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


@dataclass(frozen=True)
class Sheet:
    rows: Callable[[], Iterator[tuple[int, Row]]]  # with their lines' numbers; each call restarts
    separator: str | None = None  # None in a workbook
    lines: list[str] = field(default_factory=list)  # the first lines of a text, as they were typed
    decimal: str | None = None  # the decimal mark, if the user has named it


def open_sheet(source: str | Path, options: DataOptions) -> Sheet:
    data = _read(source)
    for magic, what in _NOT_TABLES.items():
        if data.startswith(magic):
            raise AnimateError(f"It is {what}, not a table. Give a CSV, TSV, text or xlsx file.")
    if data.startswith(_WORKBOOKS):
        from animate.data.tables.workbooks import read_workbook

        return Sheet(read_workbook(data, options.sheet))
    if options.sheet is not None:
        raise AnimateError("It is text, which has no sheets. Leave out --sheet.")
    check_size(max(data.count(b"\n"), data.count(b"\r")) - HEAD)
    # As UTF-8 the text takes the least memory. Instruments pad their lines with NUL.
    data = _decode(data, options.encoding).lstrip("\ufeff").replace("\0", "").encode()
    if not data.strip():
        raise AnimateError("It is empty. A table needs a row of values for each point.")

    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")

    head = [line[:2000] for line in islice(lines(), HEAD)]
    commas_in_numbers = options.decimal == "comma" and b'"' not in data
    separator = _separator(
        head, [each for each in SEPARATORS if each != "," or not commas_in_numbers]
    )
    return Sheet(lambda: _split(lines(), separator), separator, head, options.decimal)


def _read(source: str | Path) -> bytes:
    try:
        if str(source) == "-":
            if sys.stdin is None:
                raise AnimateError("It is closed. Pipe a table in, or give a file's path.")
            data = sys.stdin.buffer.read(limits.TABLE_BYTES + 1)
        else:
            with Path(source).expanduser().open("rb") as file:
                data = file.read(limits.TABLE_BYTES + 1)
    except OSError as error:
        raise AnimateError(f"{error.strerror}. Give the path of a table or a run.npz.") from None
    if len(data) > limits.TABLE_BYTES:
        raise AnimateError(
            f"It is over {limits.TABLE_BYTES // 10**6} MB, the limit. Save fewer rows or columns."
        )
    return data


def _decode(data: bytes, encoding: str | None) -> str:
    import chardet

    encoding = (
        encoding
        or chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    )
    try:
        return data.decode(encoding or "utf-8")
    except (LookupError, ValueError) as error:
        raise AnimateError(
            f"It cannot be read as text ({error}). If it is a table, name its --encoding."
        ) from None


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, Row]]:
    if separator == " ":
        for number, line in enumerate(lines, 1):
            yield number, line.split() if line.isascii() and '"' not in line else WORD.findall(line)
        return
    # A quote in a comment must not open a cell that swallows the lines below.
    lines = (line.replace('"', "") if line.startswith("# ") else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            if reader.line_num > number and _swallows_rows(row, separator):
                raise csv.Error
            yield number, row
            number = reader.line_num + 1
    except csv.Error:
        raise AnimateError(
            f"Line {number:,} has a quotation mark that takes the rows below it into one cell, or "
            f"a cell of over {csv.field_size_limit():,} characters. Close or remove the mark."
        ) from None


def _swallows_rows(row: Row, separator: str) -> bool:
    """Whether a quoted cell's later lines are rows of the table, and not just lines of a note."""
    inner = (line.split(separator) for cell in row for line in cell.splitlines()[1:])
    return any(len(parts) >= len(row) and any(map(is_value, parts)) for parts in inner)


def _separator(lines: list[str], candidates: list[str]) -> str:
    """Each line votes for the separator that splits it best, so that prose cannot outweigh rows."""
    votes, typed = dict.fromkeys(candidates, 0), False
    for line in lines:
        rows = {each: next(_split([line], each))[1] for each in candidates if each in line}
        if scores := {each: _score(row) for each, row in rows.items()}:
            best = max(scores, key=scores.__getitem__)
            votes[best] += max(scores[best], 0) ** 2
            typed |= best == " " and scores[best] == 2 and all(map(_is_number, rows[best]))
    winner = max(votes, key=votes.__getitem__)
    return " " if typed and winner == "\t" else winner  # a typed table may mix tabs and spaces


def _score(row: Row) -> int:
    """Two values are enough. Numbers that are left stuck together count against."""
    if len(row) < 2 or not (values := sum(map(is_value, row))):
        return 0
    stuck = (re.search(r"\d[,;\t|]|[,;\t|]-?\d|^[-\d.]+ +[-\d.]+$", cell) for cell in row)
    return min(2, values - sum(bool(a) and kind(b) == "text" for a, b in zip(stuck, row)))


def _is_number(cell: str) -> bool:
    return kind(cell) == "number"
