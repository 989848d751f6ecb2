"""What data must be like for a network to learn from it."""

from dataclasses import replace

import numpy as np

from animate import limits
from animate.errors import AnimateError
from animate.model.data import Data

INPUT_VALUES = 100_000_000  # rows × inputs


def check_size(rows: int, inputs: int = 1) -> None:
    if rows > limits.ROWS:
        raise AnimateError(f"The data has over {limits.ROWS:,} rows, the limit. Give a sample.")
    if inputs > limits.INPUTS:
        raise AnimateError(
            f"The data has {inputs:,} inputs, and the limit is {limits.INPUTS:,}. Give fewer."
        )
    if rows * inputs > INPUT_VALUES:
        raise AnimateError(
            f"With {inputs:,} inputs the limit is {INPUT_VALUES // inputs:,} rows. Give a sample."
        )


def check_learnable(data: Data) -> Data:
    """Refuse data that nothing can be learned from. A few idle inputs only get a remark."""
    if len(data.x) < 2:
        count = "only one usable point" if len(data.x) else "no usable points"
        gaps = f" ({data.skipped:,} rows lack a value)" if data.skipped else ""
        raise AnimateError(f"The data has {count}{gaps}. At least two are needed.")
    low, high = data.x.min(axis=0), data.x.max(axis=0)
    largest = np.maximum(-low, high)
    for variable, size in zip((*data.inputs, data.output), (*largest, np.abs(data.y).max())):
        if size >= limits.MAGNITUDE or 0 < size < 1 / limits.MAGNITUDE:
            raise AnimateError(
                f"The largest value of {variable.name!r} is of size {size:.3g}, outside "
                f"{1 / limits.MAGNITUDE:g} to {limits.MAGNITUDE:g}. Change its units."
            )
    if data.classes is not None:
        _check_classes(data.output.name, data.classes, len(data.y))

    constant = np.flatnonzero(high - low <= 1e-13 * largest)
    if not len(constant):
        return data
    names = [repr(data.inputs[at].name) for at in constant]
    if len(data.inputs) - len(constant) < 2:
        value = "the same date" if data.inputs[constant[0]].dates else f"{low[constant[0]]:g}"
        raise AnimateError(
            f"The input {names[0]} is constant ({value} in every row), so nothing can be learned "
            "from it. Choose other columns with --x."
        )
    listed = ", ".join(names[:8]) + (f" and {len(names) - 8} more" if len(names) > 8 else "")
    remark = f"These inputs are constant, so nothing is learned from them: {listed}."
    return replace(data, remarks=(*data.remarks, remark))


def _check_classes(name: str, classes: tuple[object, ...], rows: int) -> None:
    if len(classes) == 1:
        raise AnimateError(
            f"{name!r} holds only one class ({classes[0]!r:.40}), and two are needed. "
            "Give rows of another class, or choose another column with --y."
        )
    if len(classes) == rows > 2:
        raise AnimateError(
            f"{name!r} is different in every row, so it holds no classes. "
            "Choose another column with --y."
        )
    if len(classes) > limits.CLASSES:
        examples = ", ".join(f"{label!r:.20}" for label in classes[:12])
        raise AnimateError(
            f"{name!r} holds {len(classes):,} classes ({examples}…), and {limits.CLASSES} can be "
            "drawn apart. Join the rare ones, or choose another column with --y."
        )
