"""Two inputs: the regions of the classes, or the bands of a number, under the points."""

from collections.abc import Mapping, Sequence

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.legend import line_entry
from animate.model.tasks import Classification
from animate.scenes.planes import frames
from animate.scenes.planes.boards.base import FixedBoard, Outputs
from animate.scenes.planes.inks import SURE
from animate.scenes.planes.key import Item
from animate.scenes.planes.regions import Regions, bands
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject

_PITCH = 4.5  # pixels between the sites. At 5.5 a sharp bend of the boundary shows its corners


class PlaneBoard(FixedBoard):
    kind = "plane"

    def __init__(self, subject: Subject, box: Box, limits: Mapping[str, Axis], full: bool) -> None:
        super().__init__(subject, box, limits, full)
        run, look, rows = subject.run, subject.look, subject.rows
        axes = limits["x"], limits["y"]
        names = frames.labels(look, *(each.name for each in run.data.inputs))
        shapes = frames.aspects(run)
        self.plot, self.still = frames.framed(box, look.colours, axes, names, shapes, full)
        plot = self.plot
        pixels = plot.area.height * max(1, look.size.scale) ** 0.5
        self.sites = Sites(run, axes, int(np.clip(pixels / _PITCH, 48, 128)), rows.x, dense=True)
        self._x, self._y = plot.across(self.sites.axes[0]), plot.down(self.sites.axes[1])
        self._width = float(np.clip(plot.area.height / 100, 1.6, 3))
        self.fix(points(plot.across(rows.x[:, 0]), plot.down(rows.x[:, 1])))

        # The four sites around each row, and the share that each has in what is drawn there.
        x, y = self.fixed_places.T
        (columns, across), (levels, up) = _between(self._x, x), _between(-self._y, -y)
        self._around = levels[[0, 0, 1, 1]], columns[[0, 1, 0, 1]]
        self._shares = (up[[0, 0, 1, 1]] * across[[0, 1, 0, 1]])[..., None]
        left, top, right, bottom = plot.area
        self._inside = (x > left) & (x < right) & (y > top) & (y < bottom)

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
        areas = [*regions.areas(tones), *self._specks(outputs, tones)]
        return areas, regions.boundary(inks.boundary, self._width)

    def _specks(self, outputs: Outputs, tones: Sequence[Sequence[str]]) -> list[Mark]:
        """A spot of its predicted class under each point whose region is too fine for the grid.

        Trees and nearest neighbours make such regions.
        """
        task = Classification(self.subject.classes)
        predicted = task.decide(outputs.rows)
        drawn = task.decide((outputs.grid[self._around] * self._shares).sum(axis=0))
        missed = np.flatnonzero((predicted != drawn) & self._inside)
        if not len(missed):
            return []
        ranked = np.sort(task.read(outputs.rows[missed]), axis=1)
        marks: list[Mark] = []
        for side in sorted(set(predicted[missed].astype(int).tolist())):
            # A point that is all but on the boundary needs none.
            own = (predicted[missed] == side) & (ranked[:, -1] - ranked[:, -2] > 0.15)
            depths = np.searchsorted(SURE[: len(tones[side]) - 1], ranked[:, -1])
            for depth in sorted(set(depths[own].tolist())):
                places = self.fixed_places[missed[own & (depths == depth)]]
                speck = Dots(places, self.swarm.radius + 3, tones[side][depth])
                marks.append(speck.meaning("speck", side))
        return marks


def _between(positions: Floats, places: Floats) -> tuple[Ints, Floats]:
    """For each place, the two of the increasing positions around it (2, M), and their shares."""
    at = np.interp(places, positions, np.arange(len(positions)))
    low = np.minimum(at.astype(np.int64), len(positions) - 2)
    return np.stack([low, low + 1]), np.stack([low + 1 - at, at - low])
