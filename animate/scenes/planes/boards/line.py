"""One input and classes: the curve of each probability, over the stretches that each class wins."""

from collections.abc import Mapping

import numpy as np

from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, points
from animate.marks.legend import line_entry
from animate.scenes.planes import frames
from animate.scenes.planes.boards.base import FixedBoard, Outputs
from animate.scenes.planes.key import Item
from animate.scenes.planes.regions import Regions
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject

_RUG = 0.1  # the points stand about this far beyond the probability that their curve should have


class LineBoard(FixedBoard):
    kind = "line"

    def __init__(self, subject: Subject, box: Box, limits: Mapping[str, Axis], full: bool) -> None:
        super().__init__(subject, box, limits, full)
        run, look, rows = subject.run, subject.look, subject.rows
        name = look.say("probability")
        if subject.classes == 2:
            name = look.say("planes.probability", name=subject.inks.names[1])
        names = frames.labels(look, run.data.inputs[0].name, name)
        axes = limits["x"], limits["y"]
        self.plot, self.still = frames.framed(box, look.colours, axes, names, full=full)
        plot = self.plot
        self.sites = Sites(run, [limits["x"]], 256, rows.x, dense=True)
        levels = np.full(len(rows.y), 1 + _RUG)
        if subject.classes == 2:
            levels[rows.y == 0] = -_RUG
        levels += 0.055 * rows.jitter()[0]
        self.fix(points(plot.across(rows.x[:, 0]), plot.down(levels)), share=0.4)
        ends = plot.x.low, plot.x.high
        self._rules = plot.line(ends, [[0], [1]], look.colours.faint, 1).meaning("grid")

    @staticmethod
    def limits(subject: Subject) -> dict[str, Axis]:
        probability = Axis(-1.9 * _RUG if subject.classes == 2 else -0.02, 1 + 1.9 * _RUG)
        return {
            **frames.input_axes(subject.run, subject.look),
            "y": frames.limited(probability, subject.look.ylim),
        }

    @staticmethod
    def key(subject: Subject) -> list[Item]:
        say, inks = subject.look.say, subject.inks
        return [line_entry(say("boundary"), inks.boundary, 2)]

    @property
    def room(self) -> Box:
        """Between the two rows of points."""
        area = self.plot.area
        top, bottom = self.plot.down([1, 0]).clip(area.top, area.bottom).tolist()
        return area._replace(top=top, bottom=bottom)

    def ground(self, outputs: Outputs, shaded: bool = True) -> tuple[list[Mark], list[Mark]]:
        subject, plot, (x,) = self.subject, self.plot, self.sites.axes
        inks, area = subject.inks, plot.area
        strip = np.stack([outputs.grid, outputs.grid])
        regions = Regions(plot.across(x), np.array([area.bottom, area.top]), strip, area)
        lines = [self._rules, *regions.boundary(inks.boundary, 2)]
        probabilities = subject.run.task.read(outputs.grid)
        width = 3.2 if area.height > 160 else 2.4
        for side in [1] if subject.classes == 2 else range(subject.classes):
            dash = inks.theme.dash(side) if subject.classes > 2 else None
            curve = plot.line(x, probabilities[:, side], inks.colours[side], width, dash=dash)
            lines.append(curve.meaning("probability", side))
        return regions.areas([[inks.flat(side)] for side in range(subject.classes)]), lines
