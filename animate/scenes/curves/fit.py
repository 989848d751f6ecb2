"""The points, and the network's curve finding them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.legend import line_entry
from animate.marks.plot import Plot, Tag
from animate.model.run import Run
from animate.scenes import excursion
from animate.scenes.base import WHOLE, Panel, Placed, sparse
from animate.scenes.beats import Moment
from animate.scenes.curves.backdrop import BAND, Backdrop
from animate.scenes.facts import course
from animate.style.look import Look

_TRAIL = 5  # earlier curves that stay, faintly


class Fit(Backdrop):
    compact = True

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.title, self.alt = look.say(_title(run)), _alt(run, look)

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
                marks += [replace(mark, role="") for mark in self.truth(view, panel)]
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
        low, high = band[:, known]
        return [view.band(self.run.grid[known], low, high, colour, BAND).meaning("band")]

    def _trail(self) -> list[int]:
        """Spaced by distance travelled, so that a curve that barely moves leaves no smear."""
        shown = self.run.shown
        if self.run.diverged is not None:  # the swings that stay in view
            widest = excursion.widened(self.limits["y"], self.excursions, int(shown[-1]))
            last = shown[-12:-1].tolist()
            return [
                each for each in last if abs(widest.share(self.over_data(each)) - 0.5).max() < 0.6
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
