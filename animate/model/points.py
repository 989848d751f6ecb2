"""The points that a user asks a trained model about."""

from typing import Any

import numpy as np

from animate.arrays import Floats, days, floats, plain
from animate.errors import AnimateError
from animate.model.data import Variable


def read_points(x: Any, inputs: tuple[Variable, ...]) -> Floats:
    """An array, a list or a data frame as (N, D), in the data's own units."""
    try:
        columns = _columns(x, inputs)
        points = np.column_stack([_numbers(*each) for each in zip(columns, inputs)])
    except AnimateError:
        raise
    except (TypeError, ValueError) as error:
        raise AnimateError(f"x must hold numbers, but: {error}") from None
    for variable, column in zip(inputs, points.T):
        if variable.scale == "log" and (column <= 0).any():
            raise AnimateError(
                f"The network takes the logarithm of {variable.name!r}, so give values above 0."
            )
    return points


def _columns(x: Any, inputs: tuple[Variable, ...]) -> list[Any]:
    """A frame's columns are taken by name if it has the inputs' names, and else in order."""
    if hasattr(x, "columns") and {each.name for each in inputs} <= set(x.columns):
        return [plain(x[each.name]) for each in inputs]
    array = plain(x)
    if array.ndim < 2 and len(inputs) == 1:
        array = array.reshape(-1, 1)
    if array.ndim != 2 or array.shape[1] != len(inputs):
        raise AnimateError(f"x has shape {array.shape}. Give it the shape (N, {len(inputs)}).")
    return list(array.T)


def _numbers(column: Any, variable: Variable) -> Floats:
    if variable.dates and column.dtype.kind in "MOU":
        return days(column)
    if column.dtype.kind in "Mm":  # as floats they would be counts of some other unit
        raise AnimateError(f"Give {variable.name!r} as plain numbers, in the unit of its axis.")
    return floats(column)
