"""From values on a grid to flat areas and lines."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from animate.arrays import Floats
from animate.marks.kinds import Shape

MOVE_TO, LINE_TO = 1, 2  # contourpy's codes for a point that starts a piece, and one within it


class Field:
    """Values (up, across) at the positions x (across,) and y (up,), in design units.

    Each method gives a list of one Shape in the given style, or of none if there is nothing.
    """

    def __init__(self, x: Floats, y: Floats, values: Floats) -> None:
        self._contours = contour_generator(
            x, y, values, line_type="ChunkCombinedCode", fill_type="ChunkCombinedCode"
        )
        # NaN is a gap. These skip it as nanmin and nanmax do, and are quicker.
        self._low = float(np.fmin.reduce(values, axis=None))
        self._high = float(np.fmax.reduce(values, axis=None))

    def above(self, level: float, **style: Any) -> list[Shape]:
        if level >= self._high:
            return []
        return _shapes(self._contours.filled(level, np.inf), style)

    def below(self, level: float, **style: Any) -> list[Shape]:
        """The level itself is included."""
        if level < self._low:
            return []
        return _shapes(self._contours.filled(-np.inf, level), style)

    def line(self, level: float, **style: Any) -> list[Shape]:
        if not self._low <= level < self._high:
            return []
        return _shapes(self._contours.lines(level), style)


def _shapes(found: Any, style: dict[str, Any]) -> list[Shape]:
    (points,), (codes,) = found
    if points is None:
        return []
    # A point in the middle of a straight stretch only makes files larger.
    places = points.view(np.complex128)[:, 0]
    steps = places[1:] - places[:-1]
    turns = steps[1:] * steps[:-1].conj()
    kept = codes != LINE_TO
    kept[1:-1] |= (np.abs(turns.imag) >= 1e-6 * turns.real) | (codes[2:] == MOVE_TO)
    kept[-1] = True
    return [Shape(points[kept], codes=codes[kept], **style)]
