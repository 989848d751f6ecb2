"""The picture beside backprop's diagram: the point among the data, and how far it is missed.

It is in the units in which the network was trained, so that its numbers are the diagram's.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, Unit, points
from animate.marks.lettering import Lettering
from animate.marks.plot import Plot
from animate.model.run import Run
from animate.scenes.explainers.backprop.example import Example, Pass
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.shots import Named
from animate.scenes.planes import frames
from animate.scenes.planes.inks import Inks
from animate.style.look import Look

SIZE = 14  # of its labels


class Found(NamedTuple):
    """How far the working has come."""

    prediction: bool = False
    error: bool = False
    step: bool = False


class SidePicture:
    """It shows one number: the prediction, or the probability that the followed output gives."""

    def __init__(self, run: Run, look: Look, example: Example, symbols: Symbols) -> None:
        assert run.scaling
        self.run, self.look, self.example, self.symbols = run, look, example, symbols
        self.scaling, self.theme, self.letter = run.scaling, look.colours, Lettering(look.colours)
        self.output = symbols.focus(symbols.last)
        self.side = 1 if symbols.has_target else self.output.number  # the class, if there is one
        if run.classes is None:
            self.targets = self.scaling.y(run.y)
            name = look.ylabel if len(run.data.inputs) != 2 else None
            rescaled = (self.scaling.y_mean, self.scaling.y_spread) != (0, 1)
            self.name = self._named("y", name or look.called(run.data.output.name), rescaled)
        else:
            self.targets = (run.y == self.side).astype(np.float64)
            self.name = look.say("backprop.chance", name=Inks(run, look).names[self.side])
        self.target = float(self.targets[example.row])
        self.still: list[Mark] = []
        self.plots: dict[str, Plot] = {}

    def model(self, one: Pass) -> Named:
        """What a network predicts everywhere."""
        raise NotImplementedError

    def spot(self, value: float) -> Floats:
        """Where a prediction or a target for the point is drawn."""
        raise NotImplementedError

    def label(self, text: str, place: Floats, colour: str, opposite: bool = False) -> Text:
        """The name of a dot. The target's is on the opposite side from the others."""
        raise NotImplementedError

    def marks(self, found: Found) -> Named:
        theme, example = self.theme, self.example
        shown = example.after if found.step else example.before
        marks = self.model(shown)
        if found.step and isinstance(curve := self.model(example.before).get("curve"), Shape):
            marks = {
                "earlier curve": replace(curve, width=1.5, alpha=0.4, role="earlier fit"),
                **marks,
            }

        target, now = self.spot(self.target), self.spot(self.reading(shown))
        name = self.label(self.symbols.of(self.output), now, theme.fit)
        if found.error:
            gap = np.concatenate([target, now])
            marks["error"] = Shape(gap, theme.ink, 2, dash=(1, 4), role="error", key=example.row)
        if found.step:
            earlier = self.spot(self.reading(example.before))
            marks["earlier"] = Dots(earlier, 4.5, theme.background, theme.fit, 1.5, role="earlier")
            before = self.label(self.look.say("backprop.before"), earlier, theme.fit)
            if not before.box.overlaps(name.box.inset(-3, 0, -3, 0)):
                marks["earlier name"] = before
        marks["target"] = Dots(target, 6, theme.ink, theme.background, 1.5, role="target point")
        goal = self.label("y", target, theme.ink, opposite=True)
        if found.prediction and goal.box.overlaps(name.box):
            goal = replace(goal, y=name.y + (17 if goal.y > name.y else -17))
        marks["target name"] = goal
        if found.prediction:
            marks["prediction"] = Dots(now, 6, theme.fit, theme.background, 1.5, role="prediction")
            marks["prediction name"] = name
        return marks

    def reading(self, one: Pass) -> float:
        return float(one.readings[self.output.number])

    def evaluate(self, one: Pass, x: Floats) -> Floats:
        """At other points (N, D), in the network's units."""
        read = self.run.task.read(one.network.forward(x).prediction)
        return read if self.run.classes is None else read[:, self.side]

    def input_axes(self) -> list[Axis]:
        axes = frames.input_axes(self.run, self.look).values()
        low, high = self.scaling.x(np.array([(axis.low, axis.high) for axis in axes]).T).tolist()
        return [Axis.around(ends, margin=0) for ends in zip(low, high)]

    def input_name(self, unit: Unit) -> str:
        at, look = unit.number, self.look
        given = (look.xlabel, look.ylabel)[at] if len(self.run.data.inputs) <= 2 else None
        rescaled = (self.scaling.x_mean[at], self.scaling.x_spread[at]) != (0, 1)
        name = given or look.called(self.run.data.inputs[at].name)
        return self._named(self.symbols.of(unit), name, rescaled)

    def _named(self, symbol: str, name: str, rescaled: bool) -> str:
        if name in ("", "x", "y", "x1", "x2", "x3", "x4", symbol):
            return symbol
        return self.look.say(
            "backprop.rescaled" if rescaled else "labelled", label=symbol, text=name
        )

    def halo(self, text: str, x: float, y: float, colour: str, align: float) -> Text:
        symbol = len(text) < 3
        mark = self.letter(text, x, y, 16 if symbol else SIZE, colour, bold=symbol, align=align)
        return replace(mark, halo=self.theme.background)


class SideCurve(SidePicture):
    """For one input."""

    def __init__(self, run: Run, look: Look, example: Example, symbols: Symbols, box: Box) -> None:
        super().__init__(run, look, example, symbols)
        (x,), self._x = self.input_axes(), float(example.before.x[0])
        self._grid = np.union1d(np.linspace(x.low, x.high, 200), self._x)
        names = self.input_name(Unit(0, 0)), self.name
        self._plot, self.still = frames.framed(box, self.theme, (x, self._y_axis()), names)
        self.plots["fit"] = self._plot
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
        name = self.halo(self.look.say("network"), end, 0, self.theme.fit, align=0 if left else 1)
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
