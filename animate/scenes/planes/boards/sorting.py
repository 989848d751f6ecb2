"""Many inputs and classes: each point in the row of its class, and the column of its prediction."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, points, rectangle, rule
from animate.marks.lettering import LABEL, SMALL, SMALLEST, Lettering
from animate.marks.plot import ROW
from animate.scenes.planes import frames
from animate.scenes.planes.boards.base import Board, Outputs
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject

_ICON = 22  # the room for a class's marker beside its name


class SortingBoard(Board):
    """It has a row and a column for each class. Its kinds differ in where a dot stands across."""

    kind = "sorting"

    def __init__(self, subject: Subject, box: Box, limits: Mapping[str, Axis], full: bool) -> None:
        super().__init__(subject, box, limits, full)
        look, count = subject.look, subject.classes
        self.letter = Lettering(look.colours)
        self.size = SMALL - 1 if box.width > 400 else SMALLEST + 1  # of the ticks
        widest = max(self.letter.width(name, self.size) for name in subject.inks.names)
        named = widest < 0.2 * box.width and box.height - 3 * ROW > (self.size + 1) * count
        box = box.inset(bottom=2)
        indent = _ICON + (widest + 2 if named else 4)

        self.still = []
        if box.height >= 120:
            box = self._name_axes(box, indent, LABEL if full else 14)
        area = box.inset(indent, 4, 8, ROW)
        area = area._replace(
            right=max(area.right, area.left + 4), bottom=max(area.bottom, area.top + 4)
        )
        self.plot = frames.bare(area, look.colours, Axis(0, count), Axis(0, count))
        self.sites = Sites(subject.run, [], 0, subject.rows.x)
        self.swarm = subject.swarm(area, share=1 / count)
        self.edges = self.plot.across(range(count + 1))  # of the columns
        self.levels = self.plot.down(range(count, -1, -1))  # and of the rows, from the top
        self.under = area.bottom + 3 + ROW / 2  # the middle of the ticks

        up, self.sideways = subject.rows.jitter()
        spread = 0.42 - min(0.2, self.swarm.radius * count / area.height)
        self.heights = self.plot.down(count - subject.rows.y - 0.5 + spread * up)
        self.still += [*self._cells(), *self._row_names(named), *self.column_ticks()]

    @staticmethod
    def limits(subject: Subject) -> dict[str, Axis]:
        return {}

    def across_name(self) -> str:
        raise NotImplementedError

    def column_ticks(self) -> list[Mark]:
        raise NotImplementedError

    def icon(self, side: int, x: float, y: float) -> Mark:
        area = self.plot.area
        radius = min(5.2, min(area.width, area.height) / self.subject.classes / 2.6)
        return self.swarm.dot(side, points(x, y), radius).meaning("tick", side)

    def _name_axes(self, box: Box, indent: float, size: float) -> Box:
        look = self.subject.look
        across, up = frames.labels(look, self.across_name(), look.say("planes.actual"))
        top = self.letter.paragraph(up, box.width, size)
        bottom = self.letter.paragraph(across, box.width - indent - 8, size)
        lines = top.at(box.left, box.top + top.height / 2)
        self.still += [line.meaning("y label") for line in lines]
        middle = box.inset(left=indent, right=8).centre[0]
        lines = bottom.at(middle, box.bottom - bottom.height / 2, align=0.5)
        self.still += [line.meaning("x label") for line in lines]
        return box.inset(top=top.height + 2, bottom=bottom.height)

    def _cells(self) -> list[Mark]:
        inks, edges, levels = self.subject.inks, self.edges, self.levels
        marks: list[Mark] = []
        for side in range(self.subject.classes):
            column = self.plot.area._replace(left=edges[side], right=edges[side + 1])
            marks.append(rectangle(column, inks.flat(side)).meaning("region", side))
        marks += [rule(edges[[0, -1]], level, inks.theme.background, 2) for level in levels[1:-1]]
        marks += [rule(edge, levels[[0, -1]], inks.theme.background, 2) for edge in edges[1:-1]]
        return marks

    def _row_names(self, named: bool) -> list[Mark]:
        left, marks = self.plot.area.left, list[Mark]()
        for side, name in enumerate(self.subject.inks.names):
            y = float(self.levels[side : side + 2].mean())
            marks.append(self.icon(side, left - _ICON / 2, y))
            if named:
                text = self.letter(name, left - _ICON, y, self.size, align=1)
                marks.append(text.meaning("y tick", side))
        return marks


class OddsBoard(SortingBoard):
    """For two classes: across is the second one's probability, with its two ends drawn out."""

    def across_name(self) -> str:
        return self.subject.look.say("planes.probability", name=self.subject.inks.names[1])

    def places(self, outputs: Outputs) -> Floats:
        return points(self._across(outputs.rows[:, 0]), self.heights)

    def _across(self, logits: ArrayLike) -> Floats:
        """On an even scale of probability, a trained model's points would pile up at 0 and 1."""
        area = self.plot.area
        reach = area.width / 2 - self.swarm.radius - 3
        return area.centre[0] + reach * np.tanh(np.asarray(logits) / 7)

    def column_ticks(self) -> list[Mark]:
        area, inks = self.plot.area, self.subject.inks
        boundary = rule(area.centre[0], (area.top, area.bottom), inks.boundary, 2)
        marks: list[Mark] = [boundary.meaning("boundary")]
        between = [0.01, 0.5, 0.99] if area.width > 150 else [0.5]
        if area.width > 250:
            between += [0.1, 0.9]
        logits = {0: -np.inf, 1: np.inf, **{each: np.log(each / (1 - each)) for each in between}}
        for probability, logit in logits.items():
            x = float(self._across(logit))
            marks.append(rule(x, (area.bottom, area.bottom + 4), inks.theme.faint).meaning("axis"))
            number = self.letter(f"{probability:g}", x, self.under, self.size, align=0.5)
            marks.append(number.meaning("x tick"))
        return marks


class TableBoard(SortingBoard):
    """For more classes: a confusion matrix, whose cells hold their points and say how many."""

    def across_name(self) -> str:
        return self.subject.look.say("planes.predicted")

    def column_ticks(self) -> list[Mark]:
        names, marks = self.subject.inks.names, list[Mark]()
        widths = [self.letter.width(name, self.size) for name in names]
        named = max(widths) + _ICON + 4 < self.edges[1] - self.edges[0]
        for side, (name, width) in enumerate(zip(names, widths)):
            x = float(self.edges[side : side + 2].mean())
            if named:
                x -= width / 2 + 3
                text = self.letter(name, x + _ICON / 2, self.under, self.size)
                marks.append(text.meaning("x tick", side))
            marks.append(self.icon(side, x, self.under))
        return marks

    @cached_property
    def _counter(self) -> float:
        """The room for a count at the right of each cell. A sample's counts would mislead."""
        rows = self.subject.rows
        width, height = self.edges[1] - self.edges[0], self.levels[1] - self.levels[0]
        room = self.letter.width(str(np.bincount(self.subject.kinds).max()), self.size) + 5
        return room if len(rows.y) == rows.total and width > 2 * room and height > 16 else 0

    def places(self, outputs: Outputs) -> Floats:
        width = self.edges[1] - self.edges[0] - self._counter
        reach = max(0.47 * width - self.swarm.radius - 2, 0.2 * width)
        lefts = self.edges[outputs.rows.argmax(axis=1)]
        return points(lefts + width / 2 + reach * self.sideways, self.heights)

    def ground(self, outputs: Outputs, shaded: bool = True) -> tuple[list[Mark], list[Mark]]:
        if not self._counter:
            return [], []
        counts = Counter(zip(self.subject.kinds.tolist(), outputs.rows.argmax(axis=1).tolist()))
        marks: list[Mark] = []
        for (row, column), count in sorted(counts.items()):
            x, y = float(self.edges[column + 1]) - 4, float(self.levels[row : row + 2].mean())
            text = self.letter(str(count), x, y, self.size, self.letter.theme.ink, align=1)
            marks.append(text.meaning("count"))
        return [], marks
