"""The picture beside backprop's diagram: the point among the data, and how far it is missed.

It is in the units in which the network was trained, so that its numbers are the diagram's.
"""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, Unit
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
_NOTE = 13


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
            self.meaning = self._meaning("y", name or look.called(run.data.output.name), rescaled)
        else:
            self.targets = (run.y == self.side).astype(np.float64)
            chance = look.say("explainers.chance", name=Inks(run, look).names[self.side])
            self.meaning = self._meaning(symbols.of(self.output), chance, rescaled=False)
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

    def input_meaning(self, unit: Unit, on_axis: bool = False) -> str:
        """Numbers `on_axis` are in the network's units, which may not be the data's."""
        at, look = unit.number, self.look
        given = (look.xlabel, look.ylabel)[at] if len(self.run.data.inputs) <= 2 else None
        rescaled = (self.scaling.x_mean[at], self.scaling.x_spread[at]) != (0, 1)
        name = given or look.called(self.run.data.inputs[at].name)
        return self._meaning(self.symbols.of(unit), name, rescaled and on_axis)

    def _meaning(self, symbol: str, name: str, rescaled: bool) -> str:
        """Such as "x: speed". Nothing, if the name says no more than the symbol."""
        if re.fullmatch(r"(x\d*|y)?", name):
            return ""
        key = "backprop.rescaled" if rescaled else "labelled"
        return self.look.say(key, label=symbol, text=name)

    def write_meanings(self, meanings: list[str], box: Box) -> Box:
        """Writes them along the bottom of a box, if they leave room, and gives the rest of it."""
        meanings = [each for each in meanings if each]
        together = self.look.say("explainers.and").join(meanings)
        if together and self.letter.width(together, _NOTE) <= box.width:
            meanings = [together]
        notes = [self.letter.paragraph(each, box.width, _NOTE) for each in meanings]
        if sum(note.height for note in notes) > 0.5 * box.height:
            return box
        for note in reversed(notes):
            lines = note.at(box.centre[0], box.bottom - note.height / 2, align=0.5)
            self.still += [line.meaning("note") for line in lines]
            box = box.inset(bottom=note.height)
        return box

    def halo(self, text: str, x: float, y: float, colour: str, align: float) -> Text:
        symbol = len(text) < 3
        mark = self.letter(text, x, y, 16 if symbol else SIZE, colour, bold=symbol, align=align)
        return replace(mark, halo=self.theme.background)
