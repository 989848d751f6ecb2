"""The side picture for one input: the network's curve among the data."""

from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Text, Unit, points
from animate.model.run import Run
from animate.scenes.explainers.backprop.example import Example, Pass
from animate.scenes.explainers.backprop.side_picture import SidePicture
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.shots import Named
from animate.scenes.planes import frames
from animate.style.look import Look


class SideCurve(SidePicture):
    def __init__(self, run: Run, look: Look, example: Example, symbols: Symbols, box: Box) -> None:
        super().__init__(run, look, example, symbols)
        (x,), self._x = self.input_axes(), float(example.before.x[0])
        self._grid = np.union1d(np.linspace(x.low, x.high, 200), self._x)
        box = self.write_meanings([self.input_meaning(Unit(0, 0), on_axis=True), self.meaning], box)
        names = "x", "p" if run.classes else "y"
        self._plot, axes = frames.framed(box, self.theme, (x, self._y_axis()), names)
        self.still += axes
        self.plots["example"] = self._plot
        cloud = self._plot.scatter(self.scaling.x(run.data.x)[:, 0], self.targets)
        self.still += [replace(each, alpha=0.45 * each.alpha, role="points") for each in cloud]

    def _y_axis(self) -> Axis:
        if self.look.ylim:
            return Axis.around(self.scaling.y(np.array(self.look.ylim)), margin=0)
        if self.run.classes:
            return Axis(-0.1, 1.1)
        known = Axis.around(self.targets, self.reading(self.example.before), margin=0)
        reach = 0.5 * (known.high - known.low)
        curve = self.evaluate(self.example.before, self._grid[:, None])
        near = curve.clip(known.low - reach, known.high + reach)
        return Axis.around(near, (known.low, known.high), margin=0.08)

    def model(self, one: Pass) -> Named:
        plot, area = self._plot, self._plot.area
        curve = plot.line(self._grid, self.evaluate(one, self._grid[:, None]), width=2.5)
        # Its name is over or under the end that is further from the point.
        left = plot.across(self._x) > area.centre[0]
        end = area.left if left else area.right
        name = self.halo(
            self.look.say("network" if self.symbols.last > 1 else "model"),
            end,
            0,
            self.theme.fit,
            align=0 if left else 1,
        )
        levels = curve.points[np.abs(curve.points[:, 0] - end) <= name.box.width + 2, 1]
        level = levels.max() + 11 if levels.max() + 20 < area.bottom else levels.min() - 11
        name = replace(name, y=float(np.clip(level, area.top + 7, area.bottom - 9)))
        named: Named = {"curve name": name} if name.box.width < 0.45 * area.width else {}
        return {"curve": curve.meaning("fit"), **named}

    def spot(self, value: float) -> Floats:
        plot, area = self._plot, self._plot.area
        place = points(plot.across(self._x), plot.down(value))
        return place.clip((area.left, area.top), (area.right, area.bottom))

    def label(self, text: str, place: Floats, colour: str, opposite: bool = False) -> Text:
        (x, y), area = place[0].tolist(), self._plot.area
        right = x < area.centre[0]
        if opposite and area.left + 20 < x < area.right - 20:
            right = not right
        level = min(y, area.bottom - 6)
        return self.halo(text, x + (10 if right else -10), level, colour, align=0 if right else 1)
