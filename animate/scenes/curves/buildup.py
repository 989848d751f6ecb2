"""The trained units join one at a time, and their running sum becomes the fit."""

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.plot import ROW
from animate.model.run import Run
from animate.scenes import tiles
from animate.scenes.base import Panel, Reading
from animate.scenes.beats import Beat, Moment
from animate.scenes.bridge import Bridge
from animate.scenes.curves.fit import Fit
from animate.scenes.facts import hidden_units, largest_first
from animate.style.look import Look
from animate.style.numbers import figure


class Buildup(Bridge):
    follows_training = False

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        activations, weights, _ = (each[-1] for each in hidden_units(run, "buildup"))
        self.title = look.say("buildup.title")
        self.alt = look.say(
            "buildup.alt", units=look.units(len(weights), run.settings.get("activation"))
        )
        self.steps = np.arange(len(weights) + 1)
        self._ticks = float(np.clip(100 / len(weights), 1, 5))

        # Each curve is centred, and its offset goes into the level that the sum starts from.
        parts = (weights[:, None] * activations)[largest_first(activations, weights)]
        self._parts = parts - parts.mean(axis=1, keepdims=True)
        self._sums = np.cumsum([np.full_like(run.grid, run.fit[-1].mean()), *self._parts], axis=0)
        self._sums[-1] = run.fit[-1]
        self._errors = np.append(_squared_errors(run, self._sums[:-1]), run.final_loss)

        self._fit = Fit(run, look)
        y = self._fit.limits["y"]
        near = self._sums.clip(y.low - (y.high - y.low), y.high + (y.high - y.low))
        self.limits = {**self._fit.limits, "y": y.joined(Axis.around(near, margin=0.02))}
        self.limits["parts"] = Axis.around(self._parts, margin=0)

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        say, count = self.look.say, min(len(self._parts), tiles.MOST)
        self.labelled = self.labelled and box.width > 440
        grid, rest = box.halves(0.33 if box.wide else 0.3, 28 if self.labelled else 12)
        marks: list[Mark] = [self.heading(say("buildup.tiles"), grid)] * self.labelled
        self._tiles = tiles.Tiles(
            grid.inset(top=(ROW + 8) * self.labelled), count, len(self.run.grid)
        )
        marks += [self._tiles.ground(tile, self.theme.panel) for tile in range(count)]
        names = [say("sum"), say("buildup.goal")] * self.labelled
        self._plot, drawn = self._fit.axes(
            rest, Panel(self.limits, self.colour, "full" if self.labelled else "brief"), names
        )
        marks += drawn
        goal = self._plot.line(self.run.grid, self.run.fit[-1], self.theme.muted, 1.5, dash=(5, 5))
        return [*marks, goal]

    def _moving(self, position: int) -> list[Mark]:
        theme, grid, plot, now = self.theme, self.run.grid, self._plot, self._sums[position]
        parts, axis, newest = self._parts, self.limits["parts"], theme.accent(0)
        tile = np.arange(len(self._tiles.cells))
        marks: list[Mark] = [
            self._tiles.lines(tile[position:], parts, axis, theme.faint),
            self._tiles.lines(tile[: max(0, position - 1)], parts, axis, self.colour),
        ]
        if 0 < position <= len(tile):
            marks.append(self._tiles.ground(position - 1, newest, 0.3))
            marks.append(self._tiles.lines(tile[[position - 1]], parts, axis, newest))
        if position:  # what the newest unit added lies between the last sum and this one
            marks.append(plot.band(grid, self._sums[position - 1], now, newest, 0.3))
        marks += self._fit.curve(plot, now, self.colour)
        if self.labelled:
            goal = (self.look.say("buildup.goal"), self.run.fit[-1, -1], theme.muted)
            marks += plot.ends([(self.look.say("sum"), now[-1], self.colour), goal])
        return marks

    def beats(self, tick: float) -> list[Beat]:
        last = int(self.run.iterations[-1])
        return [Beat(Moment(last, count), tick * self._ticks) for count in self.steps.tolist()]

    def _position(self, moment: Moment) -> int:
        return min(moment.stage, len(self._parts))

    def readings(self, moment: Moment) -> list[Reading]:
        position = self._position(moment)
        return [
            Reading(self.look.say("units"), f"{position} / {len(self._parts)}"),
            super().readings(moment)[1]._replace(value=figure(self._errors[position])),
        ]

    def trait(self, moment: Moment) -> Floats:
        return self._sums[self._position(moment)]


def _squared_errors(run: Run, curves: Floats) -> Floats:
    """Each curve's loss, read off the grid. The points are visited once, for all the curves."""
    count = len(run.grid)
    place = np.interp(run.x, run.grid, np.arange(count))
    left = np.minimum(place.astype(int), count - 2)
    along = place - left
    # Measured from the fit, so that a large offset in y cancels before anything is squared.
    error, change = np.interp(run.x, run.grid, run.fit[-1]) - run.y, curves - run.fit[-1]
    level, slope = change[:, :-1], np.diff(change, axis=1)

    def total(values: Floats) -> Floats:
        return np.bincount(left, values, count - 1).astype(np.float64)

    return np.maximum(
        0,
        error @ error
        + 2 * (level @ total(error) + slope @ total(error * along) + (level * slope) @ total(along))
        + level**2 @ total(np.ones_like(along))
        + slope**2 @ total(along**2),
    )
