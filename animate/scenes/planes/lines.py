"""The first layer's lines, where each unit's sum is 0, drawn across a board."""

import math
from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats
from animate.marks.kinds import Mark, Shape, Unit
from animate.marks.lettering import Lettering
from animate.model.state import State
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.cuts import Cut, Point, joined
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.tiles import tag

_CLEAR = 19  # between the middles of two letters


class Lines:
    """For a run with weights, and one input or two. With one, the lines are upright."""

    def __init__(self, board: Board) -> None:
        subject, plot = board.subject, board.plot
        self._area, self._letter = plot.area, Lettering(subject.inks.theme)
        self._corners = Sites(subject.run, [plot.x, plot.y][: subject.inputs], 2, subject.rows.x)

    def cuts(self, state: State, units: Sequence[int]) -> list[Cut]:
        trace = self._corners.trace(state)
        assert trace is not None
        sums = np.resize(trace.sums[0], (4, trace.sums[0].shape[1]))
        return [Cut(self._area, each) for each in sums.T[list(units)].tolist()]

    def line(
        self, cut: Cut, key: Unit, width: float, alpha: float, ink: str | None = None
    ) -> list[Mark]:
        if not (ends := cut.line()):
            return []
        ink, area = ink or self._letter.theme.ink, self._area
        return [
            Shape(np.array(ends), ink, width, None, alpha, clip=area, role="unit line", key=key)
        ]

    def graded(self, cuts: Sequence[Cut], keys: Sequence[Unit], strengths: Floats) -> list[Mark]:
        """Thin lines, darker for a greater strength. Those of one strength are one mark."""
        marks: list[Mark] = []
        for strength in np.unique(strengths).tolist():
            parts = [(cuts[at].line(), keys[at]) for at in np.flatnonzero(strengths == strength)]
            ink, alpha = self._letter.theme.ink, 0.55 * strength
            marks += joined(parts, stroke=ink, alpha=alpha, clip=self._area, role="unit line")
        return marks

    def letters(self, cuts: Sequence[Cut], keys: Sequence[Unit], letters: str) -> list[Mark]:
        """Each on its line, as near one end as keeps it inside and clear of the others."""
        marks: list[Mark] = []
        taken: list[Point] = []
        for cut, key, letter in zip(cuts, keys, letters):
            if place := self._free(cut.line(), taken):
                taken.append(place)
                marks += tag(self._letter, letter, *place, key)
        return marks

    def _free(self, ends: Sequence[Point], taken: Sequence[Point]) -> Point | None:
        if not ends:
            return None
        (x0, y0), (x1, y1) = ends
        inside, length = self._area.inset(10, 10, 10, 10), math.dist(*ends)
        for distance in range(10, int(length), 3):
            x, y = x0 + (x1 - x0) * distance / length, y0 + (y1 - y0) * distance / length
            if not (inside.left <= x <= inside.right and inside.top <= y <= inside.bottom):
                continue
            if all(math.dist((x, y), other) >= _CLEAR for other in taken):
                return x, y
        return None
