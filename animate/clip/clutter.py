"""How much of a picture a label would hide, and its arrow cross."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text

_CELL = 3  # design units
_MARGIN = 3  # that is kept around text and dots
_TEXT, _DOT, _LINE = 60, 5, 3  # what it costs to hide a cell of each
_SAMPLES = 60  # along an arrow


class Clutter:
    """A coarse grid of costs over an area. Grid lines and filled areas cost nothing.

    Text and dots outside the area count at its edge, so give it a margin.
    """

    def __init__(self, marks: Sequence[Mark], area: Box) -> None:
        self._origin = np.array([area.left, area.top])
        self._shape = int(area.width // _CELL) + 1, int(area.height // _CELL) + 1
        self._costs = np.zeros(self._shape)
        for mark in marks:
            if isinstance(mark, Text):
                corners = np.reshape(mark.box.inset(*[-_MARGIN] * 4), (2, 2))
                (left, right), (top, bottom) = self._cells(corners)
                self._costs[left : right + 1, top : bottom + 1] += _TEXT
            elif isinstance(mark, Dots):
                for offset in product((-_MARGIN, 0, _MARGIN), repeat=2):
                    self._costs[self._cells(mark.points + offset)] += _DOT
            elif mark.stroke and not mark.crisp:
                self._costs[self._cells(_all_along(mark, area))] += _LINE * mark.alpha

    def hidden(self, lows: Floats, highs: Floats) -> Floats:
        """The cost under each box, given by its top left and bottom right corners (N, 2)."""
        totals = np.pad(self._costs.cumsum(axis=0).cumsum(axis=1), (1, 0))
        left, top = self._cells(lows)
        right, bottom = np.add(self._cells(highs), 1)
        return totals[right, bottom] - totals[left, bottom] - totals[right, top] + totals[left, top]

    def crossed(self, starts: Floats, ends: Floats) -> Floats:
        """The cost along each straight way (N, 2)."""
        costs = self._costs[self._cells(np.linspace(starts, ends, _SAMPLES))]
        return costs.mean(axis=0) * np.linalg.norm(ends - starts, axis=1) / _CELL

    def _cells(self, places: Floats) -> tuple[Ints, Ints]:
        cells = ((places - self._origin) // _CELL).astype(np.int64)
        cells = cells.clip(0, np.subtract(self._shape, 1))
        return cells[..., 0], cells[..., 1]


def _all_along(line: Shape, area: Box) -> Floats:
    """Places no more than a cell apart, where the line is in the area."""
    starts, steps = line.points[:-1], np.diff(line.points, axis=0)
    counts = np.nan_to_num(np.hypot(*steps.T) / _CELL + 1).clip(1, 300).astype(np.int64)
    firsts = (counts.cumsum() - counts).repeat(counts)
    shares = (np.arange(counts.sum()) - firsts) / counts.repeat(counts)
    places = starts.repeat(counts, axis=0) + shares[:, None] * steps.repeat(counts, axis=0)
    low, high = np.reshape(area, (2, 2))
    return places[((places > low) & (places < high)).all(axis=1)]
