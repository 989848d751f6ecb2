"""The axes of a curve, with the data on them and a view that keeps the curve in sight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.legend import Entry, area_entry, dot_entry, line_entry
from animate.marks.plot import Plot
from animate.model.run import Run
from animate.scenes import excursion
from animate.scenes.base import Panel, Scene, sparse
from animate.scenes.facts import among_the_data, axis_labels, x_axis
from animate.style.look import Look

BAND = 0.16  # the opacity of a model's own uncertainty
_DASH = (5, 5)  # of the true curve, and of nothing else


class Backdrop(Scene):
    """Other scenes draw their own curves on it."""

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        y = Axis(*look.ylim) if look.ylim else self._y_axis()
        self.limits = {"x": x_axis(run, look), "y": y}
        if not look.ylim:
            follow = excursion.opening if run.diverged is None else excursion.runaway
            self.excursions = [follow(y, run.shown, self.over_data)]

    def prediction(self, step: int) -> Floats:
        return self.run.state(step).grid[:, 0]

    def over_data(self, step: int) -> Floats:
        """Past the data a curve may go anywhere, and the view does not follow it there."""
        y, inside = self.prediction(step), among_the_data(self.run)
        return y[inside] if inside.sum() > 1 else y

    def _y_axis(self) -> Axis:
        """It holds the data, and the curves as far as they stay near."""
        run, last = self.run, self.run.state()
        truth = np.empty(0) if run.truth is None else run.truth[np.isfinite(run.truth)]
        held = np.empty(0) if run.holdout_y is None else run.holdout_y
        known = np.concatenate([run.y, held])
        if run.about.model is not None:  # a user's truth is the point of the picture
            known = np.concatenate([known, truth])
        end = self.prediction(int(run.shown[0 if run.diverged else -1]))
        data = Axis.around(known if len(known) > 2 else np.concatenate([known, end]), margin=0)
        reach = 0.5 * (data.high - data.low)
        curves = [truth] if run.diverged else [truth, end]
        if last.band is not None:
            curves.append(last.band[np.isfinite(last.band)])
        near = np.concatenate(curves).clip(data.low - reach, data.high + reach)
        view = Axis.around(np.append(near, (data.low, data.high)))
        # A start that is only a little way out is taken in, and the view then never moves.
        whole = view.joined(Axis.around(self.over_data(int(run.shown[0])), data.low, data.high))
        return whole if whole.high - whole.low < 1.25 * (view.high - view.low) else view

    def _held_ink(self, panel: Panel) -> str:
        """Where runs or units have the accents, hollow dots alone mark the held-out points."""
        return self.look.ink(
            self.theme.points if panel.colour else self.theme.accent(0), "held out"
        )

    def _truth_ink(self, panel: Panel) -> str:
        return self.look.ink(self.theme.accent(1) if panel.full else self.theme.muted, "true curve")

    def legend(self, panel: Panel, truth: bool = True) -> list[Entry]:
        run, say, theme, entries = self.run, self.look.say, self.theme, []
        if len(run.x) and (panel.full or run.holdout_x is not None):
            entries.append(dot_entry(say("data"), Dots(points(0, 0), 4, theme.points)))
        if run.holdout_x is not None:
            hollow = Dots(points(0, 0), 4, theme.background, self._held_ink(panel), 2)
            entries.append(dot_entry(say("held out"), hollow))
        if run.truth is not None and truth:
            entries.append(line_entry(say("true curve"), self._truth_ink(panel), 1.8, _DASH))
        if run.bands is not None and truth:
            entries.append(area_entry(say("uncertainty"), panel.colour or theme.fit, BAND))
        return entries

    def plot(
        self,
        box: Box,
        panel: Panel,
        names: Sequence[str] = (),
        *,
        ylabel: bool = True,
        indent: float = 0,
        legend: Sequence[Entry] = (),
    ) -> Plot:
        """The axes in their settled view."""
        limits, (across, up) = self.limits_in(panel), axis_labels(self.run, self.look)
        if not panel.full:  # "x" and "y" say nothing, and small panels need the room
            across, up = ("" if label in ("x", "y") else label for label in (across, up))
        moves = (*self.excursions, *panel.excursions)
        steps = {step for each in moves for step in each.steps[sparse(len(each.steps), 6)].tolist()}
        views = {excursion.widened(limits["y"], moves, step) for step in steps}
        return Plot(
            box,
            self.theme,
            limits["x"],
            limits["y"],
            across,
            up if ylabel else "",
            names=names,
            indent=indent,
            legend=legend,
            views=list(views),
        )

    def truth(self, plot: Plot, panel: Panel) -> list[Mark]:
        if self.run.truth is None:
            return []
        line = plot.line(self.run.grid, self.run.truth, self._truth_ink(panel), 1.8, dash=_DASH)
        return [line.meaning("truth")]

    def data(self, plot: Plot, panel: Panel, truth: bool = True) -> list[Mark]:
        run, marks = self.run, self.truth(plot, panel) if truth else []
        marks += [dots.meaning("points") for dots in plot.scatter(run.x, run.y)]
        if run.holdout_x is not None and run.holdout_y is not None:
            held = plot.scatter(run.holdout_x, run.holdout_y, self._held_ink(panel), hollow=True)
            marks += [dots.meaning("held-out points") for dots in held]
        return marks

    def stage(
        self, plot: Plot, panel: Panel, truth: bool = True
    ) -> tuple[list[Mark], Callable[[int], tuple[Plot, list[Mark]]]]:
        """The still marks, and for each iteration the view with the marks that depend on it."""
        moves = (*self.excursions, *panel.excursions)
        steps = (step for each in moves for step in each.steps[[0, -1]].tolist())
        if all(excursion.widened(plot.y, moves, step) == plot.y for step in steps):
            return [*plot.axes, *self.data(plot, panel, truth)], lambda step: (plot, [])

        @lru_cache(2)
        def showing(y: Axis) -> tuple[Plot, list[Mark]]:
            view = plot.viewing(y)
            return view, [*view.ruler, *self.data(view, panel, truth)]

        return plot.frame, lambda step: showing(excursion.widened(plot.y, moves, step))

    def curve(self, plot: Plot, y: Floats, colour: str) -> list[Mark]:
        """The network's curve. Among many points it has a rim, to stand clear of them."""
        line = plot.line(self.run.grid, y, colour, 3.5 if plot.area.height > 160 else 3)
        if len(self.run.x) < 300:
            return [line.meaning("fit")]
        rim = replace(line, stroke=self.theme.background, width=line.width + 2.5)
        return [rim, line.meaning("fit")]
