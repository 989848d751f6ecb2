"""Arrays and tensors, from any library, as plain numpy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from animate import limits
from animate.errors import AnimateError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def plain(values: Any) -> NDArray[Any]:
    """An array, a list, or a tensor on any device. A masked value becomes NaN, NaT or None."""
    if hasattr(values, "detach"):
        narrow = values.is_floating_point() and values.element_size() < 4  # numpy has no bfloat16
        return (values.float() if narrow else values).numpy(force=True)
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        gap: Any = None
        if values.dtype.kind in "iuf":
            gap = np.nan
        elif values.dtype.kind in "mM":
            gap = np.array("NaT", values.dtype)
        return np.where(values.mask, gap, np.asarray(values))
    return np.asarray(values)


def floats(values: Any, dtype: Any = np.float64) -> Floats:
    """A copy, as floats."""
    return np.array(plain(values), dtype)


def days(dates: Any) -> Floats:
    """Dates as days since 1970-01-01, with NaN for a missing one."""
    return (np.asarray(dates, "datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "D")


def column(values: Any, name: str) -> Floats:
    """Values of shape (N,) or (N, 1) as shape (N,)."""
    try:
        array = floats(values)
    except (TypeError, ValueError) as error:
        raise AnimateError(f"{name} must hold numbers, but: {error}") from None
    if array.ndim == 0 or array.size != len(array):
        raise AnimateError(
            f"{name} has shape {array.shape}, but one number a point is needed: "
            "give it the shape (N,) or (N, 1)."
        )
    return array.ravel()


def pair(x: Any, y: Any) -> tuple[Floats, Floats]:
    """Two columns of one length."""
    xs, ys = column(x, "x"), column(y, "y")
    if len(xs) != len(ys):
        raise AnimateError(
            f"x has {len(xs):,} values and y has {len(ys):,}: give one y for each x."
        )
    return xs, ys


def check_points(x: Floats, y: Floats) -> None:
    """Refuse points that no curve can be drawn through."""
    if len(x) < 2:
        count = "only one usable point" if len(x) else "no usable points"
        raise AnimateError(f"The data has {count}. A curve needs at least two.")
    if len(x) > limits.ROWS:
        raise AnimateError(f"The data has over {limits.ROWS:,} rows, the limit. Give a sample.")
    if not np.maximum(np.abs(x).max(), np.abs(y).max()) < limits.MAGNITUDE:
        raise AnimateError(
            f"The data holds NaN, or a value beyond ±{limits.MAGNITUDE:g}. "
            "Remove those rows, or change the units."
        )
    if 0 < np.abs(y).max() < 1 / limits.MAGNITUDE:
        raise AnimateError(f"Every y is within {1 / limits.MAGNITUDE:g} of zero. Change the units.")
    if np.ptp(x) <= 1e-13 * np.abs(x).max() + 1 / limits.MAGNITUDE:
        raise AnimateError(
            f"x is constant ({x[0]:g} in every row), so y cannot be drawn as a curve over it. "
            "Choose another column with --x."
        )
