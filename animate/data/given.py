"""Users' arrays, data frames and labels, from any library, as Data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animate.arrays import Floats, plain
from animate.data.checks import check_size
from animate.data.series import read_input, read_output, scalar
from animate.data.values import TASKS, Values, assemble, shorten
from animate.errors import AnimateError
from animate.model.data import Data, Variable
from animate.options import choice, convert


class Named(NamedTuple):
    name: str  # empty where it has none
    array: NDArray[Any]  # (N,), with NaN, NaT or None where a value is missing
    classes: tuple[Any, ...] | None = None  # the labels in their order, where that is fixed


def read_arrays(
    x: Any,
    y: Any,
    *,
    task: str | None = None,
    classes: Sequence[Any] | None = None,
    validation: tuple[Any, Any] | None = None,
) -> Data:
    """Inputs (N,) or (N, D), with numbers, labels or one-hot rows. Rows with gaps are skipped.

    `classes` fixes the labels and their order. There may be too few rows to learn from.
    """
    if task is not None:
        task = convert("task", choice(TASKS), task)
    inputs, output = _columns([] if x is None else x, [] if y is None else y)
    held = 0
    if validation is not None:
        if not isinstance(validation, tuple | list) or len(validation) != 2:
            raise AnimateError(
                f"validation takes a pair (x, y) of held-out points, not {validation!r:.60}."
            )
        held_inputs, held_output = _columns(*validation)
        if len(held_inputs) != len(inputs):
            raise AnimateError(
                f"The validation points have {len(held_inputs)} inputs, and the training points "
                f"{len(inputs)}. Give both the same columns."
            )
        held = len(held_output.array)
        inputs, output = list(map(_join, inputs, held_inputs)), _join(output, held_output)
    if classes is not None:
        labels = tuple(scalar(label) for label in classes)
        if output.classes is not None and len(output.classes) == len(labels):  # it was one-hot
            known = np.nan_to_num(output.array, nan=-1).astype(int)
            output = output._replace(array=np.array([*labels, None], object)[known])
        output = output._replace(classes=labels)
    return read_named(inputs, output, task, held)


def read_named(inputs: list[Named], output: Named, task: str | None, held: int = 0) -> Data:
    """The last `held` rows are held out."""
    check_size(len(output.array), len(inputs))
    values = [
        read_input(shorten(each.name) or ("x" if len(inputs) == 1 else f"x{number}"), each.array)
        for number, each in enumerate(inputs, 1)
    ]
    name = shorten(output.name) or "y"
    if output.classes is None:
        return assemble(values, read_output(name, output.array), task, held)
    positions = Values(Variable(name), _positions(name, output.array, output.classes))
    return replace(assemble(values, positions, "regress", held), classes=output.classes)


def split(values: Any, name: str) -> list[Named]:
    """The columns of a data frame, a mapping or an array."""
    if isinstance(values, Mapping):
        parts = list(values.items())
    elif hasattr(values, "columns"):
        by_position = values.iloc if hasattr(values, "iloc") else values
        parts = [(key, by_position[:, at]) for at, key in enumerate(values.columns)]
    elif isinstance(values, np.ndarray) and values.dtype.names:
        parts = [(key, values[key]) for key in values.dtype.names]
    else:
        array = _array(values, name)
        if array.ndim == 0:
            raise AnimateError(
                f"{name} is of type {type(values).__name__}. Give a list or an array, with a row "
                "for each point."
            )
        if sum(size > 1 for size in array.shape[1:]) > 1 or 0 in array.shape[1:]:
            raise AnimateError(
                f"{name} has the shape {array.shape}, but a row for each point is needed: "
                "give it the shape (N,) or (N, D)."
            )
        rows = array.reshape(len(array), max(array.shape[1:], default=1))
        title = getattr(values, "name", "") if rows.shape[1] == 1 else ""
        return [Named(title if isinstance(title, str) else "", column) for column in rows.T]
    columns = [
        Named(key if isinstance(key, str) else "", _array(part, str(key))) for key, part in parts
    ]
    if len({each.array.shape for each in columns}) != 1 or columns[0].array.ndim != 1:
        raise AnimateError(f"{name} needs columns of one length, with one value in each row.")
    return columns


def _array(values: Any, name: str) -> NDArray[Any]:
    if getattr(getattr(values, "dtype", None), "time_zone", None):
        values = values.to_list()  # polars would give numpy the time in UTC
    try:
        array = plain(values)
    except (TypeError, ValueError) as error:
        raise AnimateError(f"{name} is not an array with a row for each point: {error}") from None
    if array.dtype.kind == "U" and isinstance(values, list | tuple):
        return np.array(values, object)  # numpy has spelled out any numbers and NaN among the text
    return array


def _columns(x: Any, y: Any) -> tuple[list[Named], Named]:
    inputs, outputs = split(x, "x"), split(y, "y")
    rows = len(inputs[0].array)
    if rows != len(outputs[0].array):
        raise AnimateError(
            f"x has {rows:,} rows and y has {len(outputs[0].array):,}: give one y for each x."
        )
    return inputs, outputs[0] if len(outputs) == 1 else _from_one_hot(outputs)


def _from_one_hot(columns: list[Named]) -> Named:
    rows = np.column_stack([read_input("y", each.array).numbers for each in columns])
    known = np.isfinite(rows).all(axis=1)
    if rows[known].min(initial=0) < 0 or not np.allclose(rows[known].sum(axis=1), 1, atol=0.01):
        raise AnimateError(
            f"y has the shape {rows.shape}, but is not one-hot. "
            "Give one number or one label for each point."
        )
    return Named("", np.where(known, rows.argmax(axis=1), np.nan), tuple(range(len(columns))))


def _join(first: Named, second: Named) -> Named:
    parts = [first.array, second.array]
    if first.array.dtype.kind != second.array.dtype.kind:
        parts = [each.astype(object) for each in parts]
    return first._replace(array=np.concatenate(parts))


def _positions(name: str, array: NDArray[Any], labels: tuple[Any, ...]) -> Floats:
    known: dict[Any, float] = {None: np.nan} | {label: at for at, label in enumerate(labels)}
    try:
        return np.array([known[scalar(each)] for each in array.tolist()], np.float64)
    except KeyError as error:
        raise AnimateError(
            f"{name!r} holds {error.args[0]!r:.40}, which is none of the classes {labels!r:.200}. "
            "Give the labels that the model was made for."
        ) from None
