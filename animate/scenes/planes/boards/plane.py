"""Two inputs: the regions of the classes, or the bands of a number, under the points."""

from collections.abc import Mapping

import numpy as np

from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, points
from animate.marks.legend import line_entry
from animate.scenes.planes import frames
from animate.scenes.planes.boards.base import FixedBoard, Outputs
from animate.scenes.planes.key import Item
from animate.scenes.planes.regions import Regions, bands
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject


class PlaneBoard(FixedBoard):
    kind = "plane"

    def __init__(self, subject: Subject, box: Box, limits: Mapping[str, Axis], full: bool) -> None:
        super().__init__(subject, box, limits, full)
        run, look, rows = subject.run, subject.look, subject.rows
        axes = limits["x"], limits["y"]
        names = frames.labels(look, *(each.name for each in run.data.inputs)) if full else ("", "")
        self.plot, self.still = frames.framed(box, look.colours, axes, names, frames.aspects(run))
        plot = self.plot
        pixels = plot.area.height * max(1, look.size.scale) ** 0.5
        self.sites = Sites(run, axes, int(np.clip(pixels / 4.6, 48, 128)), rows.x, dense=True)
        self._x, self._y = plot.across(self.sites.axes[0]), plot.down(self.sites.axes[1])
        self._width = float(np.clip(plot.area.height / 120, 1.4, 2.6))
        self.fix(points(plot.across(rows.x[:, 0]), plot.down(rows.x[:, 1])))

    @staticmethod
    def limits(subject: Subject) -> dict[str, Axis]:
        return frames.input_axes(subject.run, subject.look)

    @staticmethod
    def key(subject: Subject) -> list[Item]:
        if not subject.classes:
            return []
        return [line_entry(subject.look.say("boundary"), subject.inks.boundary, 2.6)]

    def ground(self, outputs: Outputs, shaded: bool = True) -> tuple[list[Mark], list[Mark]]:
        subject, area = self.subject, self.plot.area
        if not subject.classes:
            values = outputs.grid[..., 0]
            return bands(self._x, self._y, values, subject.levels, subject.fills, area), []
        regions = Regions(self._x, self._y, outputs.grid, area)
        inks = subject.inks
        tones = inks.tones if shaded else [[inks.flat(side)] for side in range(subject.classes)]
        return regions.areas(tones), regions.boundary(inks.boundary, self._width)
