"""Rectangles in design units. y runs down from the top."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animate.arrays import Floats


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def wide(self) -> bool:
        return self.width > 1.4 * self.height

    def holds(self, places: Floats) -> NDArray[np.bool_]:
        """Which of the places (N, 2) are in the box or on its edge."""
        within = (places >= self[:2]) & (places <= self[2:])
        return within[:, 0] & within[:, 1]

    def overlaps(self, other: "Box") -> bool:
        across = min(self.right, other.right) > max(self.left, other.left)
        return across and min(self.bottom, other.bottom) > max(self.top, other.top)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def columns(self, share: float, gap: float) -> tuple["Box", "Box"]:
        cut = self.left + share * (self.width - gap)
        return self._replace(right=cut), self._replace(left=cut + gap)

    def rows(self, share: float, gap: float) -> tuple["Box", "Box"]:
        cut = self.top + share * (self.height - gap)
        return self._replace(bottom=cut), self._replace(top=cut + gap)

    def halves(self, share: float, gap: float) -> tuple["Box", "Box"]:
        """Side by side if the box is wide, else one above the other."""
        return self.columns(share, gap) if self.wide else self.rows(share, gap / 2)

    def cells(
        self, count: int, gap: float, aspect: float, tallest: float = math.inf
    ) -> list["Box"]:
        """A grid in reading order, with as many columns as suit a cell of this width / height."""

        def cell(columns: int) -> tuple[float, float]:
            rows = -(-count // columns)
            width = (self.width - gap * (columns - 1)) / columns
            return width, min((self.height - gap * (rows - 1)) / rows, tallest * width)

        def merit(columns: int) -> float:
            width, height = cell(columns)
            return min(width, height * aspect) * (0.88 if count % columns else 1)

        columns = max(range(1, count + 1), key=merit)
        width, height = cell(columns)
        corners = (
            (self.left + at % columns * (width + gap), self.top + at // columns * (height + gap))
            for at in range(count)
        )
        return [Box(left, top, left + width, top + height) for left, top in corners]
