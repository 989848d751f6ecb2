"""Arrays and tensors, from any library, as plain numpy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
