"""The points, and the network's curve finding them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.legend import Entry, area_entry, dot_entry, line_entry
from animate.marks.plot import Plot, Tag
from animate.model.run import Run
from animate.scenes import excursion
from animate.scenes.base import WHOLE, Panel, Placed, Scene, sparse
from animate.scenes.beats import Moment
from animate.scenes.facts import axis_labels, course, x_axis
from animate.style.look import Look

_TRAIL = 5  # earlier curves that stay, faintly
_DASH = (5, 5)  # of the true curve, and of nothing else
_BAND = 0.16


class Fit(Scene):
    compact = True

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.title, self.alt = look.say(_title(run)), _alt(run, look)
        y = Axis(*look.ylim) if look.ylim else self._y_axis()
        self.limits = {"x": x_axis(run, look), "y": y}
        if not look.ylim:
            follow = excursion.opening if run.diverged is None else excursion.runaway
            self.excursions = [follow(y, run.shown, self._over_data)]

    def prediction(self, step: int) -> Floats:
        return self.run.state(step).grid[:, 0]

    def _over_data(self, step: int) -> Floats:
        """Past the data a curve may go anywhere, and the view does not follow it there."""
        run, y = self.run, self.prediction(step)
        inside = (run.grid >= run.x.min(initial=np.inf)) & (run.grid <= run.x.max(initial=-np.inf))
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
        whole = view.joined(Axis.around(self._over_data(int(run.shown[0])), data.low, data.high))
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
            entries.append(area_entry(say("uncertainty"), panel.colour or theme.fit, _BAND))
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
        """The axes in their settled view. Other scenes build on this."""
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

    def _truth(self, plot: Plot, panel: Panel) -> list[Mark]:
        if self.run.truth is None:
            return []
        line = plot.line(self.run.grid, self.run.truth, self._truth_ink(panel), 1.8, dash=_DASH)
        return [line.meaning("truth")]

    def data(self, plot: Plot, panel: Panel, truth: bool = True) -> list[Mark]:
        run, marks = self.run, self._truth(plot, panel) if truth else []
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

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        run, colour = self.run, panel.colour or self.theme.fit
        name = self.look.say("network" if run.about.hidden else "model")
        tagged = panel.full and box.width > 440 and self.letter.width(name) < 0.2 * box.width
        trail = self._trail() if panel.full or run.diverged is not None else []
        faint = 0.2 if run.diverged is None else 0.45
        legend = self.legend(panel) if panel.full else []
        if panel.full and not tagged:
            legend.insert(0, line_entry(name, colour))
        if panel.full and trail:
            legend.append(line_entry(self.look.say("earlier"), colour, 1.2, alpha=faint + 0.1))
        names = [name] if tagged else []
        if run.diverged is not None:
            names = [self.look.say("step", step=int(run.shown[-1]))]
        plot = self.plot(box, panel, names, legend=legend)
        still, staged = self.stage(plot, panel)

        @lru_cache(1)  # so that a mark that has not changed is given again
        def earlier(view: Plot, steps: tuple[int, ...]) -> Mark:
            curves = np.reshape([self.prediction(step) for step in steps], (-1, len(run.grid)))
            line = view.line(run.grid, curves, colour, 1.2, alpha=faint)
            return line.meaning("earlier fits", list(steps))

        def at(moment: Moment) -> list[Mark]:
            view, under = staged(moment.step)
            steps = tuple(step for step in trail if step < moment.step)[-_TRAIL:]
            marks = [*under, earlier(view, steps), *self.extras(view, moment.step, colour)]
            y = self.prediction(moment.step)
            marks += self.curve(view, y, colour)
            if (
                len(run.x) < 3
            ):  # the truth is then all that there is to judge by, so it stays on top
                marks += [replace(mark, role="") for mark in self._truth(view, panel)]
            if run.diverged is not None:
                marks += self._numbers(view, (*steps, moment.step), colour)
            elif tagged:
                marks += view.tags([Tag(name, run.grid[-1], y[-1], colour)])
            return marks

        return Placed(still, at, {"fit": staged(int(run.shown[-1]))[0]})

    def extras(self, view: Plot, step: int, colour: str) -> list[Mark]:
        """What lies under the curve."""
        band = self.run.state(step).band
        if band is None:
            return []
        known = np.isfinite(band).all(axis=0)
        return [view.band(self.run.grid[known], *band[:, known], colour, _BAND).meaning("band")]

    def _trail(self) -> list[int]:
        """Spaced by distance travelled, so that a curve that barely moves leaves no smear."""
        shown = self.run.shown
        if self.run.diverged is not None:  # the swings that stay in view
            widest = excursion.widened(self.limits["y"], self.excursions, int(shown[-1]))
            last = shown[-12:-1].tolist()
            return [
                each for each in last if abs(widest.share(self._over_data(each)) - 0.5).max() < 0.6
            ]
        steps = shown[sparse(len(shown), 24)]
        places = self.limits["y"].share([self.prediction(step) for step in steps.tolist()])
        moved = np.abs(np.diff(places.clip(0, 1), axis=0)).mean(axis=1)
        travelled = np.append(0, np.cumsum(moved))
        stride = max(0.01, travelled[-1] / (2 * _TRAIL))
        chosen = steps[np.unique(travelled // stride, return_index=True)[1]]
        return chosen[chosen < shown[-1]].tolist()

    def _numbers(self, view: Plot, steps: Sequence[int], colour: str) -> list[Mark]:
        """Each swing of a run that blows up is named by its iteration."""
        tags = [
            Tag(
                self.look.say("step", step=step),
                self.run.grid[-1],
                self.prediction(step)[-1],
                colour,
            )
            for step in steps[-max(1, int(view.area.height / 24)) :]
        ]
        return view.tags(tags)


def _alt(run: Run, look: Look) -> str:
    return look.sentences(
        look.say("fit.alt", rows=len(run.x)) if len(run.x) > 1 else look.say("fit.alt.bare"),
        "" if run.truth is None else look.say("fit.alt.truth"),
        "" if run.bands is None else look.say("fit.alt.band"),
    )


def _title(run: Run) -> str:
    went = course(run)
    if went == "diverges":
        return "fit.title.diverges"
    if run.scores.loss[-1] >= 0.9 * run.scores.loss[0] and went in ("rises", "flat"):
        return "fit.title.flat"
    if run.about.hidden == ():
        return "fit.title.line"
    return "fit.title" if run.about.hidden or run.state().units else "fit.title.model"
