"""A grid of small tiles, each with one unit's curve."""

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Key, Shape, points, rectangle
from animate.style.themes import Dash

MOST = 200  # with more units than this, the largest are shown


class Tiles:
    """`along` is how far across a tile each grid point lies, and `footer` is room under a curve."""

    def __init__(self, box: Box, count: int, along: Floats, footer: float = 0) -> None:
        gap = 5 if count <= 30 and box.width * box.height > 30_000 else 2
        self.cells = box.cells(count, gap, aspect=1.25, tallest=1.05)
        self.width, self.height = self.cells[0].width, self.cells[0].height
        self._corners = np.array(self.cells)[:, :2]
        self._pad, self._footer = min(7, 0.14 * min(self.width, self.height)), footer
        self._pen = float(np.clip(self.height / 24, 1.1, 2.4))
        even = np.linspace(0, 1, max(12, int(self.width / 2.5)))
        self._samples = np.unique(along.searchsorted(even).clip(0, len(along) - 1))
        self._along = along[self._samples].clip(0, 1)

    def ground(self, tile: int, colour: str, alpha: float = 1) -> Shape:
        return rectangle(self.cells[tile], colour, alpha, radius=4 if self.height > 30 else 0)

    def paths(self, curves: Floats, axis: Axis) -> Floats:
        """The first of `curves` (units, G), each in its tile, and ending on a row of NaN."""
        corners, pad = self._corners, self._pad
        shares = axis.share(curves[: len(corners), self._samples]).clip(-0.1, 1.1)
        x = corners[:, :1] + pad + (self.width - 2 * pad) * self._along
        y = corners[:, 1:] + pad + (self.height - 2 * pad - self._footer) * (1 - shares)
        return points(x, y).reshape(len(corners), -1, 2)

    def lines(
        self, paths: Floats, colour: str, role: str, key: Key | list[Key], dash: Dash = None
    ) -> Shape:
        """One or several of `paths`."""
        return Shape(paths.reshape(-1, 2), colour, self._pen, dash=dash, role=role, key=key)
