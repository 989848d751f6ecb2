"""Whatever the user gave as data, as points."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from animate.data.checks import check_learnable
from animate.data.datasets import draw
from animate.data.options import DataOptions
from animate.data.points import Points
from animate.data.scales import choose_scale
from animate.errors import AnimateError
from animate.options import flag

_FOR_FORMULAS = ("function", "range")
_FOR_DRAWN = (*_FOR_FORMULAS, "dataset", "samples", "noise")
_FOR_FILES = ("sheet", "encoding", "decimal", "dates", "missing")
_FOR_TABLES = ("x", "y", "where", *_FOR_FILES)


def gather(source: Any, options: DataOptions, random: np.random.RandomState) -> Points:
    """Points that can be learned from. None of them is held out yet.

    `source` is None for a formula or a dataset, a table's path, a pair (x, y) of arrays, a data
    frame or a mapping of columns, or Points that were gathered before.
    """
    if isinstance(source, Points):
        return source
    points = _draw(options, random) if source is None else _read(source, options)
    return replace(points, data=choose_scale(check_learnable(points.data), options.xscale))


def _draw(options: DataOptions, random: np.random.RandomState) -> Points:
    _refuse(options, _FOR_TABLES, "a table, and none was given. Name the file first")
    if options.dataset is None:
        from animate.data.formula import sample

        return sample(options, random)
    _refuse(options, _FOR_FORMULAS, "a formula. Leave out either it or --dataset")
    data = draw(options.dataset, options.samples, options.noise, random)
    return Points(replace(data, classes=None) if options.task == "regress" else data)


def _read(source: Any, options: DataOptions) -> Points:
    _refuse(options, _FOR_DRAWN, "made-up points. Leave out either it or your data")
    if isinstance(source, str | os.PathLike):
        from animate.data.tables.table import read_table

        return Points(read_table(os.fspath(source), options))
    _refuse(options, _FOR_FILES, "a table in a file. Leave it out")
    if isinstance(source, Mapping) or hasattr(source, "columns"):
        from animate.data.frames import read_frame

        return Points(read_frame(source, options))
    from animate.data.given import read_arrays

    _refuse(options, _FOR_TABLES, "a table or a data frame. Leave it out")
    if not isinstance(source, tuple) or len(source) != 2:
        raise AnimateError(
            "Give two columns, as in train(x, y), or a data frame, or the path of a table."
        )
    return Points(read_arrays(*source, task=options.task))


def _refuse(options: DataOptions, names: tuple[str, ...], reason: str) -> None:
    for name in options.changed():
        if name in names:
            raise AnimateError(f"{flag(name)} is for {reason}.")
