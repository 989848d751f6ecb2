"""Many inputs and classes: each point in the row of its class, and the column of its prediction."""

from collections.abc import Mapping

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, points, rectangle, rule
from animate.marks.lettering import LABEL, SMALL, SMALLEST, Lettering
from animate.marks.plot import ROW
from animate.model.tasks import Classification
from animate.scenes.planes import frames
from animate.scenes.planes.boards.base import Board, Outputs
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject


class SortingBoard(Board):
    """With two classes, x is the second one's probability. With more, it is a table of counts."""

    kind = "sorting"

    def __init__(self, subject: Subject, box: Box, limits: Mapping[str, Axis], full: bool) -> None:
        super().__init__(subject, box, limits, full)
        look, count = subject.look, subject.classes
        self._letter, self._task = Lettering(look.colours), Classification(count)
        self.still = []
        if full:
            across = look.say("planes.predicted")
            if count == 2:
                across = look.say("planes.probability", name=subject.inks.names[1])
            box = self._name_axes(box, *frames.labels(look, across, look.say("planes.actual")))
        area = box.inset(26, 4, 8, ROW + 2)
        self.plot = frames.bare(area, look.colours, Axis(0, count), Axis(0, count))
        self.sites = Sites(subject.run, [], 0, subject.rows.x)
        self.swarm = subject.swarm(area, share=1 / count)
        self._margin = min(0.2, (self.swarm.radius + 3) * count / area.width)
        rows, spread = subject.rows, 0.42 - min(0.2, self.swarm.radius * count / area.height)
        up, self._sideways = rows.jitter()
        self._levels = self.plot.down(count - rows.y - 0.5 + spread * up)
        self.still += self._cells()

    @staticmethod
    def limits(subject: Subject) -> dict[str, Axis]:
        return {}

    def _name_axes(self, box: Box, across: str, up: str) -> Box:
        top = self._letter.paragraph(up, box.width, LABEL)
        bottom = self._letter.paragraph(across, box.width - 26, LABEL)
        self.still += [line.meaning("y label") for line in top.at(box.left, box.top + top.height / 2)]
        lines = bottom.at(box.centre[0] + 9, box.bottom - bottom.height / 2, align=0.5)
        self.still += [line.meaning("x label") for line in lines]
        return box.inset(top=top.height + 2, bottom=bottom.height)

    def _cells(self) -> list[Mark]:
        inks, count, area = self.subject.inks, self.subject.classes, self.plot.area
        edges, levels = self.plot.across(range(count + 1)), self.plot.down(range(count, -1, -1))
        size = min(5.2, area.height / count / 2.6, area.width / count / 2.6)
        under = area.bottom + 4 + ROW / 2
        marks: list[Mark] = []
        for side in range(count):
            column = area._replace(left=edges[side], right=edges[side + 1])
            marks.append(rectangle(column, inks.flat(side)).meaning("region", side))
            icons = [(area.left - 14, levels[side : side + 2].mean())]
            if count > 2:
                icons.append((column.centre[0], under))
            marks.append(self.swarm.dot(side, np.array(icons), size).meaning("tick", side))
        marks += [rule(edges[[0, -1]], level, inks.theme.background, 2) for level in levels[1:-1]]
        for edge in edges[1:-1]:
            marks.append(rule(edge, levels[[0, -1]], inks.theme.background, 2))
        if count == 2:
            marks.append(rule(edges[1], levels[[0, -1]], inks.boundary, 2).meaning("boundary"))
            size = SMALL if area.width > 160 else SMALLEST
            for share, x in zip((0, 0.5, 1), self._across_two(np.array([0, 0.5, 1]))):
                marks.append(self._letter(f"{share:g}", x, under, size, align=0.5).meaning("x tick"))
        return marks

    def _across_two(self, probability: Floats) -> Floats:
        return self.plot.across(self._margin + 2 * (1 - self._margin) * probability)

    def places(self, outputs: Outputs) -> Floats:
        if self.subject.classes == 2:
            return points(self._across_two(self._task.read(outputs.rows)[:, 1]), self._levels)
        within = 0.5 + (0.45 - self._margin) * self._sideways
        return points(self.plot.across(self._task.decide(outputs.rows) + within), self._levels)
