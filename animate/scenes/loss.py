"""The loss over the iterations, and a classifier's accuracy."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text
from animate.marks.legend import Entry, line_entry
from animate.marks.plot import Plot
from animate.model.run import Run
from animate.model.scores import Track
from animate.scenes.base import WHOLE, Panel, Placed, Reading, Scene, together
from animate.scenes.beats import Moment
from animate.scenes.counter import counter
from animate.scenes.facts import course, is_curve
from animate.scenes.series import Series, place_series
from animate.style.look import Look

_DOTTED = (1, 5)


class Loss(Scene):
    compact = True
    naming = True  # its curves, where it has several

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.title = look.say(f"loss.title.{course(run)}")
        self.alt = look.say("loss.alt" if run.classes is None else "loss.alt.classes")
        self.own = run.loss_tracks.own
        self.floor = noise_floor(run)
        self.last = max(1, int(run.shown[-1]))

    def readings(self, moment: Moment) -> list[Reading]:
        return counter(
            self.run, self.look, moment.step, self.run.loss_tracks.training.at(moment.step)
        )

    def series(self, panel: Panel) -> tuple[list[Series], list[Series]]:
        """The losses, and the accuracies."""
        run, say, theme = self.run, self.look.say, self.theme
        inks = theme.fit, theme.accent(0)
        dash = theme.dash(1)
        if not is_curve(run) and not panel.full:  # the plane beside it has those
            inks, dash = (theme.ink, theme.muted), (4, 5)
        training = Series(
            "loss",
            say("training"),
            run.loss_tracks.training,
            panel.colour or self.look.ink(inks[0], "training", "loss"),
            runaway=run.diverged is not None,
        )
        held = replace(
            training,
            role="held-out loss",
            name=say("held out"),
            colour=self.look.ink(inks[1], "held out"),
            dash=dash,
        )
        return with_held_out(run, training, held, run.loss_tracks.held_out)

    def note(self) -> str:
        """What the y label adds about the held-out loss."""
        return "loss.scaled" if self.run.holdout_x is not None and not self.own else ""

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        losses, accuracies = self.series(panel)
        x = self._x_axis(losses)
        if not accuracies or not panel.full:
            return self._losses(box, panel, x, losses)
        left, right = box.halves(0.55, 24)
        lowest = min(float(each.track.values.min()) for each in accuracies)
        y = Axis(max(0, 10 * (min(lowest, 70) // 10) - 3), 103)  # no tick falls past 100
        name = self.look.say("loss.accuracy")
        return together(
            self._losses(left, panel, x, losses),
            self._chart(right, x, y, name, accuracies, "accuracy"),
        )

    def _losses(self, box: Box, panel: Panel, x: Axis, series: list[Series]) -> Placed:
        say, y = self.look.say, self._y_axis(series)
        quantity = say("loss")
        if panel.full and self.own:
            quantity = self.look.term(self.run.about.loss_name or "loss")
        elif panel.full:
            quantity = say("loss.squared" if self.run.classes is None else "loss.entropy")
        label = say("loss.log", quantity=quantity) if y.kind == "log" else quantity
        if self.look.ylabel is not None:
            label = self.look.ylabel
        elif self.note() and (panel.full or self.note() == "loss.pale"):
            label = say(self.note(), label=label)
        floor = self.floor if self.floor and y.low < self.floor < y.high else None
        if floor is None or (len(series) > 1 and not panel.full):
            return self._chart(box, x, y, label, series, "loss")

        # The loss that the true curve itself would have. Moving names would run into its own.
        ink = self.look.ink(self.theme.muted, "noise floor")
        entries = [line_entry(say("noise floor"), ink, 1.8, _DOTTED)] if len(series) > 1 else []
        placed = self._chart(box, x, y, label, series, "loss", entries)
        plot = placed.plots["loss"]
        line = plot.line((x.low, x.high), floor, ink, 1.8, dash=_DOTTED).meaning("noise floor")
        name = [] if entries else _clear_of(series[0].track, plot, say("noise floor"), floor, ink)
        return replace(placed, still=[*placed.still, line, *name])

    def _chart(
        self,
        box: Box,
        x: Axis,
        y: Axis,
        ylabel: str,
        series: list[Series],
        name: str,
        entries: Sequence[Entry] = (),
    ) -> Placed:
        """Several series are named at their markers or, if those names are long, in a legend."""
        named = [each for each in series if each.name] if len(series) > 1 and self.naming else []
        tagged = all(
            self.letter.width(each.name, bold=True) < 0.36 * box.width - 24 for each in named
        )
        xlabel = self.look.say("loss.iterations.log" if x.kind == "steps" else "iteration")
        legend = [
            line_entry(each.name, each.colour, dash=each.dash) for each in named if not tagged
        ]
        plot = Plot(
            box,
            self.theme,
            x,
            y,
            xlabel if self.look.xlabel is None else self.look.xlabel,
            ylabel,
            names=[each.name for each in named if tagged],
            legend=[*legend, *entries],
        )
        return place_series(plot, series, tagged and bool(named), name)

    def _x_axis(self, series: Sequence[Series]) -> Axis:
        """Logarithmic if a plain axis would leave most of the fall on its left edge."""
        early = self.run.about.pace == "change" or any(
            _mostly_over(each.track) < 0.06 * self.last for each in series if each.role == "loss"
        )
        low, high = self.look.xlim or (0, self.last)
        return Axis(low, high, "steps" if early and self.last >= 30 and low >= 0 else "whole")

    def _y_axis(self, series: Sequence[Series]) -> Axis:
        shown = [np.array([self.floor] if self.floor else [])]
        for each in series:
            values = each.track.values[np.isfinite(each.track.values)]
            shown.append(np.minimum(values, 300 * abs(values[0])) if each.runaway else values)
        values = np.concatenate(shown)
        positive = values.min() >= 0 and values.max() > 1e-250
        if self.look.ylim:
            return Axis(*self.look.ylim, "log" if positive and self.look.ylim[0] > 0 else "linear")
        if not positive:
            return Axis.around(values)
        # Past 16 powers of ten a loss is only rounding.
        powers = Axis.around(np.log10(np.maximum(values[values > 0], 1e-16 * values.max())))
        return Axis(10**powers.low, 10**powers.high, "log")


def noise_floor(run: Run) -> float | None:
    """The sum of squared errors that the true curve is expected to have."""
    if run.classes is not None or run.loss_tracks.own or not run.data.noise:
        return None
    return len(run.x) * run.data.noise**2


def with_held_out(
    run: Run, training: Series, held: Series, held_track: Track | None
) -> tuple[list[Series], list[Series]]:
    """A run's losses and its accuracies in per cent, in the styles of these two series."""
    losses = [training] if held_track is None else [training, replace(held, track=held_track)]
    accuracies = [
        replace(style, role=role, track=Track(run.shown, 100 * shares))
        for style, role, shares in (
            (training, "accuracy", run.scores.accuracy),
            (held, "held-out accuracy", run.scores.holdout_accuracy),
        )
        if shares is not None
    ]
    return losses, accuracies


def _clear_of(track: Track, plot: Plot, text: str, y: float, ink: str) -> list[Mark]:
    """A name for the level y, just over or under it, where the track will cross it least."""
    area, level = plot.area, float(plot.down(y))
    size = 15 if area.height > 120 else 13
    names = [
        plot.letter(text, x, row, size, ink, align=align, room=area.width - 12)
        for row in (level - 12, level + 12)
        for x, align in ((area.left + 6, 0), (area.right - 6, 1), (area.centre[0], 0.5))
        if area.top + 6 < row < area.bottom - 6
    ]

    def crossings(name: Text) -> int:
        box = name.box.inset(-3, -3, -3, -3)
        along = np.linspace(box.left, box.right, 60)
        levels = np.interp(along, plot.across(track.iterations), plot.down(track.values))
        return int(np.count_nonzero((levels > box.top) & (levels < box.bottom)))

    return [min(names, key=crossings).meaning("noise floor name")] if names else []


def _mostly_over(track: Track) -> float:
    """The iteration by which a loss has made two thirds of its change, as a log axis shows it."""
    known = np.isfinite(track.values)
    values: Floats = track.values[known]
    if values.min() > 0:
        values = np.log(values)
    change = np.abs(values - values[0])
    if not change.max():
        return np.inf
    return float(track.iterations[known][np.argmax(change >= change.max() * 2 / 3)])
