"""A table, as people save them, as Data."""

import re
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from animate.data.labels import fold
from animate.data.options import DataOptions
from animate.data.tables import numerals, where
from animate.data.tables.choice import choose
from animate.data.tables.columns import ROW, Column
from animate.data.tables.header import find_layout
from animate.data.tables.reader import Reader
from animate.data.tables.readings import BadCell
from animate.data.tables.rows import read_body
from animate.data.tables.sheets import Sheet, open_sheet
from animate.data.values import Values, assemble
from animate.errors import AnimateError
from animate.model.data import Data, Variable

_PATH = re.compile(r"(?<!\S)([A-Za-z]:[\\/]|\\\\\w|[~.]?/[\w.-]{2,}/[\w.-]{2,})")


def read_table(source: str | Path, options: DataOptions) -> Data:
    try:
        return _read(open_sheet(source, options), options, Path(source).name)
    except AnimateError as error:
        name = "standard input" if str(source) == "-" else source
        raise AnimateError(f"{name}: {error}") from None


def _read(sheet: Sheet, options: DataOptions, file_name: str) -> Data:
    layout = find_layout(sheet)
    choice = choose(layout.columns, options)
    body = read_body(sheet, layout, choice)
    remarks = [*layout.remarks, *body.remarks, *choice.remarks, *where.hint(layout.columns, choice)]
    kept = np.ones(len(body.lines), bool)
    if choice.where:
        kept, remark = where.pick(choice.where, {each: body.cells(each) for each in choice.where})
        remarks.append(remark)

    table_mark = numerals.decimal_mark(cell for each in layout.columns for cell in each.sample)
    reader = Reader(options, sheet.separator, table_mark)
    bare = not any(each.name for each in layout.columns) and len(layout.columns) <= 2

    def values(column: Column) -> Values:
        if column is ROW:
            return Values(Variable(ROW.name), np.arange(1.0, kept.sum() + 1))
        output = column is choice.output
        name = column.label
        if not name or _names_a_file(name, file_name):
            name = f"column {column.position + 1}"
        if bare:
            name = "y" if output else "x"
        own = body.cells(column)
        if choice.where:
            own = list(compress(own, kept))
        try:
            return reader.output(name, own) if output else reader.input(name, own)
        except BadCell as bad:
            line = np.asarray(body.lines)[kept][bad.position]
            raise AnimateError(
                f"Line {line:,}, column {column}: {own[bad.position].strip()[:40]!r} {bad.problem}."
            ) from None

    data = assemble([values(each) for each in choice.inputs], values(choice.output), options.task)
    return replace(data, skipped=data.skipped + body.skipped, remarks=(*remarks, *data.remarks))


def _names_a_file(label: str, file_name: str) -> bool:
    """Some programs head a column with the file's name or path, which must not reach a picture."""
    return bool(_PATH.search(label)) or ("." in file_name and fold(file_name) in fold(label))
