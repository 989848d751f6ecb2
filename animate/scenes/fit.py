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
from animate.scenes.base import Scene, axis_labels, x_axis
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
        self, box: Box, names: list[str], *, ylabel: bool = True, indent: float = 0
    ) -> list[Mark]:
        """Make `plot`, and return it with the data on it. Other scenes build on this."""
        run, labels = self.run, list(axis_labels(self.run, self.look))
        if not self.labelled:  # "x" and "y" say nothing, and small panels need the room
            labels = [label if label not in ("x", "y") else "" for label in labels]
        self.plot = plot = Plot(
            box,
            self.theme,
            self.limits["x"],
            self.limits["y"],
            labels[0],
            labels[1] * ylabel,
            names=names,
            indent=indent,
        )
        marks = [*plot.axes, *plot.scatter(run.x, run.y)]
        if run.holdout_x is not None and run.holdout_y is not None:
            marks += plot.scatter(run.holdout_x, run.holdout_y, self.theme.accent(0), hollow=True)
        return marks

    def curve(self, y: Floats) -> list[Mark]:
        """The network's curve. Among many points it has a rim, to stand clear of them."""
        line = self.plot.line(
            self.run.grid, y, self.colour, 3.5 if self.plot.area.height > 160 else 3
        )
        if len(self.run.x) < 300:
            return [line]
        return [replace(line, stroke=self.theme.background, width=line.width + 2.5), line]

    def place(self, box: Box) -> list[Mark]:
        run, say, theme = self.run, self.look.say, self.theme
        self._names = [(say("data"), _level(run.x, run.y), theme.points)]
        if run.holdout_x is not None and run.holdout_y is not None:
            self._names.append(
                (say("held out"), _level(run.holdout_x, run.holdout_y), theme.accent(0))
            )
        if run.truth is not None:
            self._names.append(
                (say("true curve"), float(np.nan_to_num(run.truth[-1])), theme.muted)
            )
        self.labelled = self.labelled and box.width > 420
        names = [say("network"), *(name for name, _, _ in self._names)]
        marks = self.axes(box, names if self.labelled else [])
        self._trail_of = lru_cache(1)(self._draw_trail)  # the same mark is not painted twice
        if run.truth is not None:
            marks.append(self.plot.line(run.grid, run.truth, theme.muted, 1.5, dash=(5, 5)))
        return marks

    def _draw_trail(self, count: int) -> Mark:
        earlier = self._trail[:count][-_TRAIL:]
        return self.plot.line(self.run.grid, self.run.fit[earlier], self.colour, 1.2, alpha=0.16)

    def moving(self, position: int) -> list[Mark]:
        run, plot = self.run, self.plot
        marks = [
            self._trail_of(int(self._trail.searchsorted(position))),
            *self.curve(run.fit[position]),
        ]
        if self.labelled:
            marks += plot.ends(
                [(self.look.say("network"), run.fit[position, -1], self.colour), *self._names]
            )
        elif plot.area.height > 40:
            low, high = run.fit[position].min(), run.fit[position].max()
            if arrow := "↑" * int(low > plot.y.high) + "↓" * int(high < plot.y.low):  # out of sight
                marks.append(
                    plot.label(self.look.say("network") + arrow, run.grid[0], low, self.colour)
                )
        return marks


def _level(x: Floats, y: Floats) -> float:
    """Where the points are at their right-hand end."""
    return float(np.median(y[x >= x.max() - 0.02 * np.ptp(x)]))
