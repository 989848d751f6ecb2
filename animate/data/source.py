"""Whatever the user gave as data, as points."""

import os
from typing import Any

import numpy as np

from animate.data.options import FORMULA_OPTIONS, TABLE_OPTIONS, DataOptions
from animate.data.points import Points
from animate.errors import AnimateError
from animate.options import flag


def gather(source: Any, options: DataOptions, random: np.random.RandomState) -> Points:
    """`source` is None for a formula, a table's path, a pair of columns, or Points."""
    if isinstance(source, Points):
        return source
    if source is None:
        from animate.data.formula import sample

        _refuse(options, TABLE_OPTIONS, "a table, and none was given. Name the file first")
        return sample(options, random)
    _refuse(options, FORMULA_OPTIONS, "data made from a formula. Leave out either it or your data")
    if isinstance(source, str | os.PathLike):
        from animate.data.table import read_table

        return read_table(os.fspath(source), options)
    _refuse(options, TABLE_OPTIONS, "a table in a file. Leave it out")
    return Points.from_columns(*source)


def _refuse(options: DataOptions, names: tuple[str, ...], reason: str) -> None:
    for name in options.changed():
        if name in names:
            raise AnimateError(f"{flag(name)} is for {reason}.")
