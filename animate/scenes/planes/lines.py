"""The first layer's lines, where each unit's sum is 0, drawn across a board."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from animate.marks.kinds import Mark, Unit
from animate.model.state import State
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.cuts import Cut, joined
from animate.scenes.planes.sites import Sites


class Pen(NamedTuple):
    width: float
    alpha: float
    colour: str


class Lines:
    """For a run with weights, and one input or two. With one, the lines are upright."""

    def __init__(self, board: Board, units: Sequence[int]) -> None:
        subject, plot = board.subject, board.plot
        self.area, self._units = plot.area, list(units)
        self.keys = [Unit(1, unit) for unit in units]
        self._corners = Sites(subject.run, [plot.x, plot.y][: subject.inputs], 2, subject.rows.x)

    def cuts(self, state: State) -> list[Cut]:
        trace = self._corners.trace(state)
        assert trace is not None
        sums = trace.sums[0][:, self._units]
        if len(sums) == 2:  # with one input, the top corners are like the bottom ones
            sums = np.concatenate([sums, sums])
        return [Cut(self.area, each) for each in sums.T.tolist()]

    def draw(self, cuts: Sequence[Cut], pens: Sequence[Pen]) -> list[Mark]:
        """A line for each pen. Those of one pen are one mark, and heavier ones lie on top."""
        by_pen = defaultdict(list)
        for cut, key, pen in zip(cuts, self.keys, pens):
            by_pen[pen].append((cut.line(), key))
        marks: list[Mark] = []
        for (width, alpha, colour), parts in sorted(by_pen.items()):
            marks += joined(
                parts, stroke=colour, width=width, alpha=alpha, clip=self.area, role="unit line"
            )
        return marks
