"""The points, and the network's curve finding them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.plot import Plot
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene
from animate.scenes.beats import Moment
from animate.scenes.facts import axis_labels, x_axis
from animate.style.look import Look

_TRAIL = 6  # earlier curves that stay, faintly


class Fit(Scene):
    compact = True

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.title, self.alt = look.say("fit.title"), look.say("fit.alt", rows=len(run.x))
        data = Axis.around(run.y, run.y if run.holdout_y is None else run.holdout_y, margin=0)
        reach = 0.5 * (data.high - data.low)
        curves = [] if run.diverged else [run.fit[-1]]
        curves += [] if run.truth is None else [run.truth[np.isfinite(run.truth)]]
        near = (np.clip(each, data.low - reach, data.high + reach) for each in curves)
        self.limits = {"x": x_axis(run), "y": Axis.around((data.low, data.high), *near)}

        # The trail is spaced by distance travelled, so a curve that barely moves leaves no smear.
        steps = np.abs(np.diff(self.limits["y"].share(run.fit).clip(0, 1), axis=0)).mean(axis=1)
        travelled = np.r_[0, np.cumsum(steps)]
        stride = max(0.01, travelled[-1] / (_TRAIL * 2))
        self._trail = np.unique(travelled // stride, return_index=True)[1]

    def axes(
        self, box: Box, panel: Panel, names: list[str], *, ylabel: bool = True, indent: float = 0
    ) -> tuple[Plot, list[Mark]]:
        """A plot, and its marks with the data on them. Other scenes build on this."""
        run, labels, limits = (
            self.run,
            list(axis_labels(self.run, self.look)),
            self.limits_in(panel),
        )
        if not panel.full:  # "x" and "y" say nothing, and small panels need the room
            labels = [label if label not in ("x", "y") else "" for label in labels]
        plot = Plot(
            box,
            self.theme,
            limits["x"],
            limits["y"],
            labels[0],
            labels[1] * ylabel,
            names=names,
            indent=indent,
        )
        marks = [*plot.axes, *plot.scatter(run.x, run.y)]
        if run.holdout_x is not None and run.holdout_y is not None:
            marks += plot.scatter(run.holdout_x, run.holdout_y, self.theme.accent(0), hollow=True)
        return plot, marks

    def curve(self, plot: Plot, y: Floats, colour: str) -> list[Mark]:
        """The network's curve. Among many points it has a rim, to stand clear of them."""
        line = plot.line(self.run.grid, y, colour, 3.5 if plot.area.height > 160 else 3)
        if len(self.run.x) < 300:
            return [line]
        return [replace(line, stroke=self.theme.background, width=line.width + 2.5), line]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        run, say, theme = self.run, self.look.say, self.theme
        colour = panel.colour or theme.fit
        named = [(say("data"), _level(run.x, run.y), theme.points)]
        if run.holdout_x is not None and run.holdout_y is not None:
            named.append((say("held out"), _level(run.holdout_x, run.holdout_y), theme.accent(0)))
        if run.truth is not None:
            named.append((say("true curve"), float(np.nan_to_num(run.truth[-1])), theme.muted))
        if box.width <= 420:
            panel = replace(panel, detail="brief")
        names = [say("network"), *(name for name, _, _ in named)]
        plot, still = self.axes(box, panel, names if panel.full else [])
        if run.truth is not None:
            still.append(plot.line(run.grid, run.truth, theme.muted, 1.5, dash=(5, 5)))

        @lru_cache(1)
        def trail(count: int) -> Mark:
            return plot.line(
                run.grid, run.fit[self._trail[:count][-_TRAIL:]], colour, 1.2, alpha=0.16
            )

        def at(moment: Moment) -> list[Mark]:
            position = run.snapshot_at(moment.step)
            fit = run.fit[position]
            marks = [trail(int(self._trail.searchsorted(position))), *self.curve(plot, fit, colour)]
            if panel.full:
                marks += plot.ends([(say("network"), fit[-1], colour), *named])
            elif plot.area.height > 40:
                low, high = fit.min(), fit.max()
                if arrow := "↑" * int(low > plot.y.high) + "↓" * int(high < plot.y.low):
                    marks.append(plot.label(say("network") + arrow, run.grid[0], low, colour))
            return marks

        return Placed(still, at, {"fit": plot})


def _level(x: Floats, y: Floats) -> float:
    """Where the points are at their right-hand end."""
    return float(np.median(y[x >= x.max() - 0.02 * np.ptp(x)]))
