"""A model with no hidden layer: a straight line, its errors and its equation."""

from dataclasses import replace

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.legend import Entry, line_entry
from animate.marks.lettering import LABEL
from animate.marks.plot import ROW, Plot
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, sparse, together
from animate.scenes.beats import Moment
from animate.scenes.curves.fit import Fit
from animate.scenes.facts import axis_labels
from animate.style.look import Look
from animate.style.numbers import figure

_ERRORS = 120  # of a larger table, an even sample's errors are drawn


class Line(Fit):
    def legend(self, panel: Panel, truth: bool = True) -> list[Entry]:
        errors = line_entry(self.look.say("errors"), self.theme.faint, 1.5)
        upright = replace(errors.sample, points=errors.sample.points[:, ::-1] * 0.7)
        return [*super().legend(panel, truth), errors._replace(sample=upright)]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        longest = max((equation(self.run, self.look, step) for step in self._some_steps()), key=len)
        fitted = self.letter.paragraph(longest + "00", box.width, LABEL + 2, bold=True)
        row = box._replace(bottom=box.top + max(ROW + 2, fitted.height))
        colour = panel.colour or self.theme.fit

        def at(moment: Moment) -> list[Mark]:
            text = equation(self.run, self.look, moment.step)
            lines = self.letter.inside(text, row, fitted.size, colour, bold=True)
            return [line.meaning("equation") for line in lines]

        return together(super().place(box._replace(top=row.bottom), panel), Placed([], at))

    def _some_steps(self) -> list[int]:
        return self.run.shown[sparse(len(self.run.shown), 20)].tolist()

    def _trail(self) -> list[int]:
        """The errors take the place of the earlier lines, unless those show a blow-up."""
        return [] if self.run.diverged is None else super()._trail()

    def extras(self, view: Plot, step: int, colour: str) -> list[Mark]:
        if self.run.diverged is not None and step == self.run.shown[-1]:
            return []  # they would hide the swings, which the last frame is for
        some = sparse(len(self.run.marked), _ERRORS)
        rows, predicted = self.run.marked[some], self.run.state(step).points[some, 0]
        ends = np.column_stack([self.run.y[rows], predicted])
        sticks = view.line(self.run.x[rows, None], ends, self.theme.muted, 1.2, alpha=0.5)
        return [*super().extras(view, step, colour), sticks.meaning("errors")]


def equation(run: Run, look: Look, step: int) -> str:
    """Such as "dist = 3.93 × speed − 17.6", in the data's units."""
    (weights, biases), variable = run.layers(step)[0], run.data.inputs[0]
    x, y = (name or axis for name, axis in zip(axis_labels(run, look), "xy"))
    if variable.scale == "log":
        x = f"log₁₀({x})"
    elif variable.dates:
        x = look.say("days since 1970")
    # Where x is far from 0, as years are, the two terms nearly cancel and need more digits.
    cancelled = abs(float(biases[0])) / (float(np.ptp(run.y)) or 1)
    digits = 3 + int(np.clip(np.ceil(np.log10(max(cancelled, 1))), 0, 6))
    slope, intercept = figure(weights[0, 0], digits), figure(abs(biases[0]), digits)
    return f"{y} = {slope} × {x} {'−' if biases[0] < 0 else '+'} {intercept}"
