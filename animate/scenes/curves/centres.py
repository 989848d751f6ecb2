"""Where each unit bends, above the errors that remain."""

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.marks.lettering import SMALL
from animate.marks.plot import Plot
from animate.model.run import Run
from animate.scenes.base import Panel, sparse
from animate.scenes.bridge import Bridge
from animate.scenes.facts import axis_labels, check_parameters, settled, x_axis
from animate.style.look import Look

_POINTS = 300  # of a larger table, an even sample is shown
_GAP = 0.2  # a stretch with no bend is marked once it is this share of the range


class Centres(Bridge):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        check_parameters(run, "centres")
        if run.settings["activation"] == "linear":
            raise AnimateError(
                "The centres scene shows where units bend, and linear units never do. "
                "Choose another --activation."
            )
        self.title, self.alt = look.say("centres.title"), look.say("centres.alt", rows=len(run.x))

        # A first-layer unit computes f(w·x + b): it bends at x = −b/w, more sharply the larger |w|.
        firsts = [run.layers_at(iteration)[0] for iteration in run.iterations]
        weights, biases = np.array([w[0] for w, _ in firsts]), np.array([b for _, b in firsts])
        mean, spread = run.settings["scale"][:2]
        self._centres = mean - spread * biases / np.where(np.abs(weights) < 1e-12, 1e-12, weights)
        self._sharpness = np.abs(weights) / spread

        shown = np.argsort(run.x, kind="stable")[sparse(len(run.x), _POINTS)]
        self._x = run.x[shown]
        self._errors = np.array(
            [run.y[shown] - np.interp(self._x, run.grid, fit) for fit in run.fit]
        )
        worst = np.abs(settled(run, self._errors)).max()
        self.limits = {
            "x": x_axis(run),
            "sharpness": Axis(0, 1.12 * settled(run, self._sharpness).max() or 1),
            "errors": Axis.around((-worst, worst)),
        }

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        say, limits = self.look.say, self.limits
        self.labelled = box.width > 300
        upper, lower = box.rows(0.45, 4)
        xlabel, _ = axis_labels(self.run, self.look)
        heads = [say(key) * self.labelled for key in ("centres.units", "centres.residuals")]
        indent = 0.0
        for _ in range(2):  # the second pass lines the two plots up
            self._pins = Plot(
                upper,
                self.theme,
                limits["x"],
                limits["sharpness"],
                "",
                heads[0],
                xticks=False,
                indent=indent,
            )
            self._sticks = Plot(
                lower,
                self.theme,
                limits["x"],
                limits["errors"],
                xlabel * (box.width > 440),
                heads[1],
                indent=self._pins.indent,
            )
            indent = self._sticks.indent
        self._corner = upper.inset(left=self.letter.width(heads[0], 17) + 16)
        ends = self.run.grid[[0, -1]]
        zeros = [plot.line(ends, 0, self.theme.faint, 1.2) for plot in (self._pins, self._sticks)]
        return [*self._pins.axes, *self._sticks.axes, *zeros]

    def _moving(self, position: int) -> list[Mark]:
        low, high = self.run.grid[[0, -1]]
        centres, say = self._centres[position], self.look.say
        inside = (centres >= low) & (centres <= high)
        marks = self._gap(np.sort(np.r_[low, centres[inside], high]))
        marks += _pins(self._pins, centres[inside], self._sharpness[position, inside], self.colour)
        marks += _pins(self._sticks, self._x, self._errors[position], self.theme.points)
        if (
            self.labelled
            and not inside.all()
            and self._corner.width > 130
            and self._corner.height >= 120
        ):
            text, corner = say("centres.outside", count=int((~inside).sum())), self._corner
            marks.append(
                self.letter(
                    text,
                    corner.right,
                    corner.top + 11,
                    colour=self.colour,
                    align=1,
                    room=corner.width,
                )
            )
        return marks

    def _gap(self, edges: Floats) -> list[Mark]:
        widest = int(np.diff(edges).argmax())
        left, right = self._pins.across(edges[widest : widest + 2]).round()
        if right - left < _GAP * self._pins.area.width:
            return []
        theme, areas = self.theme, (self._pins.area, self._sticks.area)
        colour = theme.accent(0) if self.colour == theme.fit else theme.muted
        marks: list[Mark] = [
            rectangle(area._replace(left=left, right=right), colour, 0.1) for area in areas
        ]
        lines = self.letter.wrap(self.look.say("centres.gap"), SMALL, right - left - 12, bold=True)
        if len(lines) <= 2 and areas[0].height > 44:
            marks += self.letter.block(
                lines, (left + right) / 2, areas[0].centre[1], SMALL, colour, align=0.5
            )
        return marks


def _pins(plot: Plot, x: Floats, heights: Floats, colour: str) -> list[Mark]:
    radius = float(np.clip(plot.area.width / (len(x) + 1) / 3, 1.6, 4.2))
    stems = plot.line(
        x[:, None], heights[:, None] * (0, 1), colour, min(1.6, radius / 2), alpha=0.55
    )
    return [stems, plot.dots(x, heights, colour, radius)]
