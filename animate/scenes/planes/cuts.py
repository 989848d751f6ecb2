"""A first-layer unit's sum is a flat slope over the plane, so its levels are straight lines."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Key, Mark, Shape, Unit

Point = tuple[float, float]


class Cut:
    """A unit's sum over a box, from its values at the corners.

    They come as a 2 × 2 grid's do: bottom left, bottom right, top left, top right.
    """

    def __init__(self, box: Box, sums: Sequence[float]) -> None:
        left, top, right, bottom = box
        self._box = box
        self._round = (
            (left, bottom, sums[0]),
            (right, bottom, sums[1]),
            (right, top, sums[3]),
            (left, top, sums[2]),
        )
        self.slope: Point = (sums[1] - sums[0]) / box.width, (sums[0] - sums[2]) / box.height

    def beyond(self, level: float, sign: float = 1) -> list[Point]:
        """The corners of the part in which sign × sum is above a level. It may have none."""
        corners = []
        x0, y0, z0 = self._round[-1]
        for x1, y1, z1 in self._round:
            before, after = sign * z0 - level, sign * z1 - level
            if (before > 0) != (after > 0):
                share = before / (before - after)
                corners.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
            if after > 0:
                corners.append((x1, y1))
            x0, y0, z0 = x1, y1, z1
        return corners

    def line(self) -> list[Point]:
        """The two ends of the line where the sum is 0, or none if it misses the box.

        Their order follows the slope, so it stays the same as the line turns.
        """
        ends: list[Point] = []
        x0, y0, z0 = self._round[-1]
        for x1, y1, z1 in self._round:
            if (z0 > 0) != (z1 > 0):
                share = z0 / (z0 - z1)
                ends.insert(z1 > 0, (x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
            x0, y0, z0 = x1, y1, z1
        return ends


def joined(parts: Sequence[tuple[Sequence[Point], Unit]], **style: Any) -> list[Mark]:
    """Several units' lines or areas as one mark, which is far quicker to paint. Or no mark."""
    path: list[Point] = []
    keys: list[Key] = []
    for corners, key in parts:
        if corners:
            path += [*corners, (math.nan, math.nan)]
            keys.append(key)
    return [Shape(np.array(path), key=keys, **style)] if keys else []
