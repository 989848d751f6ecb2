"""The trained units join one at a time, and their running sum becomes the fit."""

from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, Unit, points, rectangle
from animate.marks.legend import area_entry, line_entry
from animate.marks.plot import ROW, Plot
from animate.model.run import Run
from animate.scenes import tiles
from animate.scenes.base import WHOLE, Panel, Placed, Reading, Scene, together
from animate.scenes.beats import Beat, Moment, smooth
from animate.scenes.counter import loss_name
from animate.scenes.curves.backdrop import Backdrop
from animate.scenes.facts import hidden_units, largest_first
from animate.style.look import Look
from animate.style.numbers import figure

_MOVED = 6  # so many units are seen to drop onto the sum; the smaller ones just join it
_TINT = 0.3


class Buildup(Scene):
    """A moment's stage is the number of units in the sum, once the newest has dropped onto it."""

    follows_training = False

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        activations, weights, _ = hidden_units(run, "buildup")
        depth = len(run.about.hidden or ()) or 1
        units = look.units(len(weights), run.about.activation if depth == 1 else None)
        self.title, self.alt = look.say("buildup.title"), look.say("buildup.alt", units=units)
        self._backdrop = Backdrop(run, look)
        self._goal = run.state().grid[:, 0]

        # Each curve is centred, and its offset goes into the level that the sum starts from.
        order = largest_first(activations, weights[:, 0])
        self._keys = [Unit(depth, number) for number in order.tolist()]
        parts = (weights * activations)[order]
        self._parts = parts - parts.mean(axis=1, keepdims=True)
        self._sums = np.cumsum([np.full_like(run.grid, self._goal.mean()), *self._parts], axis=0)
        self._sums[-1] = self._goal
        self._errors = np.append(_squared_errors(run, self._sums[:-1], self._goal), run.final_loss)

        y = self._backdrop.limits["y"]
        near = self._sums.clip(y.low - (y.high - y.low), y.high + (y.high - y.low))
        if not look.ylim:
            y = y.joined(Axis.around(near, margin=0.02))
        self.limits = {
            **self._backdrop.limits,
            "y": y,
            "parts": Axis.around(self._parts, margin=0.03),
        }

    def beats(self, tick: float) -> list[Beat]:
        last, count = int(self.run.shown[-1]), len(self._parts)
        beats = [Beat(Moment(last), 8 * tick)]
        for stage in range(1, count + 1):
            moment = Moment(last, stage)
            if stage <= _MOVED:
                beats += [
                    Beat(moment._replace(progress=0), 4 * tick),
                    Beat(moment, 5 * tick, smooth),
                ]
            beats.append(Beat(moment, tick * float(np.clip(60 / count, 1, 4))))
        return [*beats, Beat(Moment(last, count + 1), tick)]

    def _joined(self, moment: Moment) -> int:
        """How many units are wholly in the sum."""
        return min(moment.stage - (moment.progress < 1), len(self._parts))

    def readings(self, moment: Moment) -> list[Reading]:
        joined, say = self._joined(moment), self.look.say
        name = "squared error" if self.run.about.own_loss else loss_name(self.run)
        return [
            Reading(say("buildup.count"), f"{joined} / {len(self._parts)}"),
            Reading(say(name), figure(self._errors[joined])),
        ]

    def trait(self, moment: Moment) -> Floats:
        return self._sums[self._joined(moment)]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        limits, say = self.limits_in(panel), self.look.say
        colour = panel.colour or self.theme.fit
        newest = self.theme.muted if panel.colour else self.look.ink(self.theme.accent(2), "unit")
        grid, rest = box.halves(0.31 if box.wide else 0.26, 28 if panel.full else 12)
        still: list[Mark] = []
        legend = []
        if panel.full:
            still.append(self.heading(say("buildup.tiles"), grid))
            grid = grid.inset(top=ROW + 8)
            legend = [
                area_entry(say("buildup.newest"), newest, _TINT),
                line_entry(say("buildup.sum"), colour),
                line_entry(say("buildup.goal"), self.theme.faint, 2),
                *self._backdrop.legend(replace(panel, detail="brief"), truth=False),
            ]

        # The two plots have one scale, so that a unit's curve keeps its size as it drops.
        y, part = limits["y"], limits["parts"]
        share = (part.high - part.low) / (part.high - part.low + y.high - y.low)
        upper, lower = rest.rows(float(np.clip(share, 0.3, 0.45)), 0)
        below = self._backdrop.plot(lower, replace(panel, limits=limits, detail="brief"))
        above = Plot(
            upper,
            self.theme,
            limits["x"],
            part,
            legend=legend,
            xticks=False,
            indent=below.indent,
            yticks=False,
        )
        scale = (y.high - y.low) / below.area.height
        if not self.look.ylim:
            scale = max(scale, (part.high - part.low) / above.area.height)
        above, below = _at_scale(above, scale), _at_scale(below, scale)

        goal = below.line(self.run.grid, self._goal, self.theme.faint, 2).meaning("goal")
        tray = rectangle(above.area.inset(-4, -4, -4, 2), self.theme.panel, radius=4)
        still += [
            tray,
            *above.frame,
            *below.axes,
            goal,
            *self._backdrop.data(below, panel, truth=False),
        ]

        def at(moment: Moment) -> list[Mark]:
            return self._adding(moment, above, below, colour, newest)

        return together(
            Placed(still, at, {"fit": below}), self._tiles(grid, limits, colour, newest)
        )

    def _adding(
        self, moment: Moment, above: Plot, below: Plot, colour: str, newest: str
    ) -> list[Mark]:
        """The newest unit's curve stands on zero above, and on the sum so far below."""
        if not 0 < moment.stage <= len(self._parts):
            text = self.look.say("buildup.end" if moment.stage else "buildup.start")
            told = self.letter.inside(text, above.area, align=0.5) if above.area.width > 300 else []
            return [*told, *self._backdrop.curve(below, self._sums[self._joined(moment)], colour)]
        grid, unit, done = self.run.grid, moment.stage - 1, moment.progress
        part, before, after = self._parts[unit], self._sums[unit], self._sums[unit + 1]
        x = below.across(grid)
        base = (1 - done) * above.down(0) + done * below.down(before)
        edge = (1 - done) * above.down(part) + done * below.down(after)
        outline = np.concatenate([points(x, base), points(x, edge)[::-1]])
        both = below.area._replace(top=above.area.top if done < 1 else below.area.top)
        key = self._keys[unit]
        marks: list[Mark] = [
            above.line(grid[[0, -1]], 0, self.theme.faint, 1),
            above.band(grid, 0, part, newest, _TINT).meaning("newest area", key),
            above.line(grid, part, newest, 2.4).meaning("newest", key),
        ]
        if done > 0:
            marks.append(Shape(outline, fill=newest, alpha=_TINT, clip=both).meaning("added", key))
        if 0 < done < 1:
            marks.append(Shape(points(x, edge), newest, 2.4, clip=both))
        return marks + self._backdrop.curve(below, after if done == 1 else before, colour)

    def _tiles(self, box: Box, limits: dict[str, Axis], colour: str, newest: str) -> Placed:
        count, parts, axis = min(len(self._parts), tiles.MOST), self._parts, limits["parts"]
        grid = tiles.Tiles(box, count, limits["x"].share(self.run.grid))
        keys, faint = self._keys[:count], self.theme.faint
        still = [
            grid.ground(at, self.theme.panel).meaning("tile", key) for at, key in enumerate(keys)
        ]

        paths = grid.paths(parts, axis)

        def at(moment: Moment) -> list[Mark]:
            tile = moment.stage - 1
            waiting, added = slice(moment.stage, count), slice(0, max(tile, 0))
            marks: list[Mark] = [
                grid.lines(paths[waiting], faint, "waiting", [*keys[waiting]]),
                grid.lines(paths[added], colour, "unit", [*keys[added]]),
            ]
            if 0 <= tile < count:
                marks.append(grid.ground(tile, newest, _TINT))
                marks.append(grid.lines(paths[tile], newest, "unit", keys[tile]))
            return marks

        return Placed(still, at)


def _at_scale(plot: Plot, scale: float) -> Plot:
    """About the same middle, with this much of y in each design unit."""
    middle, reach = (plot.y.low + plot.y.high) / 2, scale * plot.area.height / 2
    return plot.viewing(Axis(middle - reach, middle + reach))


def _squared_errors(run: Run, curves: Floats, fit: Floats) -> Floats:
    """Each curve's loss, read off the grid. The points are visited once, for all the curves."""
    count = len(run.grid)
    place = np.interp(run.x, run.grid, np.arange(count))
    left = np.minimum(place.astype(int), count - 2)
    along = place - left
    # Measured from the fit, so that a large offset in y cancels before anything is squared.
    error, change = np.interp(run.x, run.grid, fit) - run.y, curves - fit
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
