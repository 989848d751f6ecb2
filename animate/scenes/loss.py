"""The loss, drawn up to a moving marker."""

from dataclasses import dataclass

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.plot import Plot
from animate.model.run import Run, latest
from animate.scenes.base import Panel, Reading
from animate.scenes.beats import Moment
from animate.scenes.bridge import Bridge
from animate.style.look import Look
from animate.style.numbers import figure
from animate.style.themes import Dash


@dataclass
class Series:
    name: str
    iterations: Ints
    values: Floats
    colour: str
    dash: Dash = None
    runaway: bool = False  # it blows up, so the limits do not follow it
    alpha: float = 1


class Loss(Bridge):
    compact = True

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self._own = bool(run.settings.get("own_loss"))
        falls = run.loss[-1] < run.loss[0] and run.diverged is None
        self.title = look.say("loss.title" if falls else "loss.title.flat")
        self.alt = look.say("loss.alt")
        noise = run.settings.get("noise")
        self.floor = len(run.x) * noise**2 if noise else None
        self.series = self.series_of(run, look.say("training"), self.colour)
        self.note = None if run.holdout_x is None else "loss.axis.scaled"

    def series_of(self, run: Run, name: str, colour: str, dash: Dash = None) -> list[Series]:
        say, theme, runaway = self.look.say, self.theme, run.diverged is not None
        series = [Series(name, run.loss_iterations, run.loss, colour, dash, runaway)]
        if run.holdout_x is None or run.holdout_loss is None or run.holdout_iterations is None:
            return series
        if self._own:  # the user's loss may be in any units, so it is no match for the held-out one
            series[0].name = say("loss")
            series.append(
                Series(
                    say("squared error"),
                    run.iterations,
                    run.fit_loss,
                    theme.accent(1),
                    theme.dash(2),
                    runaway,
                )
            )
        scaled = run.holdout_loss * len(run.x) / len(run.holdout_x)
        return [
            *series,
            Series(
                say("held out"),
                run.holdout_iterations,
                scaled,
                theme.accent(0),
                theme.dash(1),
                runaway,
            ),
        ]

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        if panel.colour:
            self.series = self.series_of(self.run, self.look.say("training"), panel.colour)
        say, last = self.look.say, max(1, int(self.steps[-1]))
        early = self.run.settings.get("pace") == "change"  # most snapshots are then near the start
        x, y = Axis(0, last, "steps" if early else "whole"), self._y_axis()
        ylabel = (
            say("loss.axis.own" if self._own else "loss.axis") if y.kind == "log" else say("loss")
        )
        if not self.labelled:
            ylabel = say("loss.heading" if y.kind == "log" else "loss")
        if self.note:
            noted = say("note", text=ylabel, note=say(self.note))
            ylabel = noted if self.letter.width(noted, 14) < box.width else ylabel
        self._named = len(self.series) > 1
        names = [each.name for each in self.series if self._named]
        names += [say("noise floor")] if self.floor else []
        xlabel = say("loss.log" if early and self.labelled else "iteration")
        self.plot = plot = Plot(box, self.theme, x, y, xlabel, ylabel, names=names)
        self._drawn = [_outline(x.share(each.iterations), each.values) for each in self.series]
        if not self.floor:
            return plot.axes
        return [*plot.axes, plot.line((0, last), self.floor, self.theme.muted, 1.5, dash=(5, 5))]

    def _y_axis(self) -> Axis:
        shown = [
            np.minimum(each.values, 30 * abs(each.values[0])) if each.runaway else each.values
            for each in self.series
        ]
        values = np.concatenate([*shown, [self.floor] if self.floor else []])
        if values.min() < 0 or not values.max() > 1e-250:
            return Axis.around(values)
        # Past 16 powers of ten a loss is only rounding.
        powers = Axis.around(np.log10(np.maximum(values[values > 0], 1e-16 * values.max())))
        return Axis(10**powers.low, 10**powers.high, "log")

    def _moving(self, position: int) -> list[Mark]:
        plot, marks, ends = self.plot, list[Mark](), []
        for series, drawn in zip(self.series, self._drawn):
            now = latest(series.iterations, self.steps[position])
            past = np.append(drawn[: drawn.searchsorted(now)], now)
            x, y = series.iterations[past], np.maximum(series.values[past], plot.y.low)
            if len(self.series) == 1:
                marks.append(plot.band(x, plot.y.low, y, series.colour, 0.09))
            width = 3 if len(self.series) < 3 else 2.4
            marks.append(
                plot.line(x, y, series.colour, width, alpha=series.alpha, dash=series.dash)
            )
            if not series.name:
                continue
            marks.append(plot.dots(x[-1], y[-1], self.theme.background, width + 4.5))
            marks.append(plot.dots(x[-1], y[-1], series.colour, width + 2.5))
            if self._named:
                ends.append((series.name, y[-1], series.colour))
        if self.floor:
            ends.append((self.look.say("noise floor"), self.floor, self.theme.muted))
        return [*marks, *plot.ends(ends)]

    def readings(self, moment: Moment) -> list[Reading]:
        now = latest(self.run.loss_iterations, moment.step)
        return [
            Reading(self.look.say("iteration"), f"{self.run.loss_iterations[now]:,}"),
            Reading(self.look.say("loss"), figure(self.run.loss[now])),
        ]


def _outline(shares: Floats, values: Floats, columns: int = 500) -> Ints:
    """The positions of the lowest and highest value in each thin column: all that can be seen."""
    starts = np.unique(shares.searchsorted(np.arange(columns) / columns))
    parts = np.split(values, starts[starts < len(values)][1:])
    return np.unique(
        [
            0,
            *(
                start + at
                for start, part in zip(starts, parts)
                for at in (part.argmin(), part.argmax())
            ),
        ]
    )
