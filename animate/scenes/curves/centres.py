"""Where each unit bends, above the errors that remain."""

from itertools import pairwise

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Key, Mark, Unit, rectangle
from animate.marks.lettering import SMALL, SMALLEST
from animate.marks.plot import ROW, Plot
from animate.model.history import History
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene, sparse
from animate.scenes.beats import Moment
from animate.scenes.facts import axis_labels, bends, check_parameters, hidden_units, settled, x_axis
from animate.style.look import Look

_POINTS = 300  # of a larger table, an even sample is shown
_GAP = 0.2  # a stretch with no bend is marked once it is this share of the range


def check_bends(run: Run) -> History:
    """The weights, of a network whose first layer has units that bend."""
    history = check_parameters(run, "centres")
    hidden_units(run, "centres")
    if history.architecture.activations[0] == "linear":
        raise AnimateError(
            "The centres scene shows where units bend, and linear units never do. "
            "Choose another --activation."
        )
    return history


class Centres(Scene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        history = check_bends(run)
        self._deep = deep = len(history.architecture.sizes) > 3
        self.title = look.say("centres.title.deep" if deep else "centres.title")
        self.alt = look.say("centres.alt", rows=len(run.x))
        self._shown = np.argsort(run.x[run.marked], kind="stable")[sparse(len(run.marked), _POINTS)]

        late = settled(run)
        worst = max(np.abs(self.errors(step)).max(initial=0) for step in late)
        sharpest = max(bends(run, step)[1].max() for step in late)
        self.limits = {
            "x": x_axis(run, look),
            "sharpness": Axis(0, 1.12 * sharpest or 1),
            "errors": Axis(*look.ylim) if look.ylim else Axis.around((-worst, worst)),
        }

    def errors(self, step: int) -> Floats:
        run = self.run
        return (run.y[run.marked] - run.state(step).points[:, 0])[self._shown]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        say, limits, theme = self.look.say, self.limits_in(panel), self.theme
        colour = panel.colour or theme.fit
        upper, lower = box.rows(0.45, 4)
        xlabel, _ = axis_labels(self.run, self.look)
        errors = say("centres.residuals")
        if self.look.ylabel:
            errors = say("centres.residuals.named", name=self.look.ylabel)
        heads = [say("centres.units"), errors] if box.width > 300 else ["", ""]
        indent = 0.0
        for _ in range(2):  # the second pass lines the two plots up
            pins = Plot(
                upper,
                theme,
                limits["x"],
                limits["sharpness"],
                "",
                heads[0],
                xticks=False,
                indent=indent,
            )
            sticks = Plot(
                lower,
                theme,
                limits["x"],
                limits["errors"],
                xlabel if panel.full else "",
                heads[1],
                indent=pins.indent,
            )
            indent = sticks.indent
        corner = upper.inset(left=self.letter.width(heads[0], 17) + 16)
        low, high = limits["x"].low, limits["x"].high
        zeros = [plot.line((low, high), 0, theme.faint, 1.2) for plot in (pins, sticks)]
        x = self.run.x[self.run.marked][self._shown]
        gap_ink = theme.muted if panel.colour else theme.accent(0)

        def at(moment: Moment) -> list[Mark]:
            places, sharpness = bends(self.run, moment.step)
            inside = (places >= low) & (places <= high)
            keys: list[Key] = [Unit(1, number) for number in np.flatnonzero(inside).tolist()]
            marks: list[Mark] = []
            edges = pins.across(np.sort(np.r_[low, places[inside], high])).round().tolist()
            for left, right in pairwise(edges):
                if right - left >= _GAP * pins.area.width:
                    marks += self._gap(left, right, pins, sticks, gap_ink)
            heights = np.minimum(sharpness[inside], pins.y.high)
            marks += [
                each.meaning("bend", keys) for each in _pins(pins, places[inside], heights, colour)
            ]
            errors = _pins(sticks, x, self.errors(moment.step), theme.points)
            marks += [each.meaning("error") for each in errors]
            text = say("centres.outside", count=int((~inside).sum()))
            if (
                heads[0]
                and not inside.all()
                and upper.height >= 120
                and self.letter.fits(text, corner.width)
            ):
                y = corner.top + ROW / 2
                note = self.letter(text, corner.right, y, colour=colour, align=1, room=corner.width)
                marks.append(note.meaning("outside"))
            return marks

        return Placed([*pins.axes, *sticks.axes, *zeros], at, {"bends": pins, "errors": sticks})

    def _gap(self, left: float, right: float, pins: Plot, sticks: Plot, colour: str) -> list[Mark]:
        areas = [plot.area._replace(left=left + 2, right=right - 2) for plot in (pins, sticks)]
        marks: list[Mark] = [rectangle(area, colour, 0.1).meaning("gap") for area in areas]
        text = self.letter.paragraph(
            self.look.say("centres.gap.deep" if self._deep else "centres.gap"),
            right - left - 12,
            SMALL,
            bold=True,
        )
        if len(text.lines) <= 3 and text.size >= SMALLEST and text.height < areas[0].height:
            marks += text.at(*areas[0].centre, colour, align=0.5)
        return marks


def _pins(plot: Plot, x: Floats, heights: Floats, colour: str) -> list[Mark]:
    radius = float(np.clip(plot.area.width / (len(x) + 1) / 3, 1.6, 4.2))
    stems = plot.line(
        x[:, None], heights[:, None] * (0, 1), colour, min(1.6, radius / 2), alpha=0.55
    )
    return [stems, plot.dots(x, heights, colour, radius)]
