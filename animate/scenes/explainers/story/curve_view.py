"""The story's large picture for a curve: the data, with whatever is predicted for it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, points
from animate.marks.plot import Plot, Tag
from animate.model.state import State
from animate.scenes import excursion
from animate.scenes.base import WHOLE
from animate.scenes.beats import during
from animate.scenes.curves import fit as curves
from animate.scenes.explainers.shots import Named, all_faded, by_role, named
from animate.scenes.explainers.story.errors import error_lines
from animate.scenes.explainers.story.tiles import neuron_ink
from animate.scenes.planes.boards.base import Outputs


class CurveView:
    """Each method gives the whole picture."""

    def __init__(self, fit: curves.Fit, box: Box, names: list[str]) -> None:
        """`names` are those that its curve will have."""
        self._fit, self._run, self._look, self._theme = fit, fit.run, fit.look, fit.theme
        self.box, self._ink = box, neuron_ink(fit.run, fit.look)
        self._tagged = box.width > 420
        legend = fit.legend(WHOLE, truth=False)
        self.plot = fit.plot(box, WHOLE, names if self._tagged else [], legend=legend)
        self._viewed = lru_cache(2)(self._view)

    def _view(self, y: Axis) -> tuple[Plot, list[Mark], list[Mark]]:
        view = self.plot.viewing(y)
        return view, view.axes, self._fit.data(view, WHOLE, truth=False)

    def _y(self, step: int, opened: float = 1) -> Axis:
        """The view that holds this iteration's curve, or one on the way to it from the data's."""
        near, far = self.plot.y, excursion.widened(self.plot.y, self._fit.excursions, step)
        return Axis(
            near.low + opened * (far.low - near.low), near.high + opened * (far.high - near.high)
        )

    def data(self) -> Named:
        view, _, dots = self._viewed(self.plot.y)
        return named("ruler", view.ruler) | by_role(view.frame) | named("dots", dots)

    def opening(self, step: int, share: float) -> list[Mark]:
        _, axes, dots = self._viewed(self._y(step, share))
        return [*axes, *dots]

    def outputs(self, state: State) -> Outputs:
        return Outputs(state.grid, state.points)

    def activations(self, state: State) -> Outputs:
        assert state.units and state.hidden is not None
        return Outputs(state.units.activations.T, state.hidden[: len(self._run.marked)])

    def neuron(
        self, state: State, unit: int, tile: list[Mark], start: Box, share: float
    ) -> list[Mark]:
        """A unit's curve leaves its tile, and is scaled and shifted to lie closest to the data."""
        grid, rows = (each[:, unit] for each in self.activations(state))
        y = self._run.y[self._run.marked]
        centred = rows - rows.mean()
        scale = centred @ y / (centred @ centred) if centred.any() else 0
        curve = y.mean() + scale * (grid - rows.mean())
        line = self.plot.line(self._run.grid, curve, self._ink, 3).meaning("one neuron", unit)
        name = self._name(self.plot, self._look.say("story.neuron"), curve, self._ink)
        flying = _bent(tile, start, line, share) if share < 1 else [line]
        return [*self.data().values(), *flying, *all_faded(name, during(share, 0.8, 1))]

    def flight(
        self, tile: list[Mark], start: Box, outputs: Outputs, step: int, share: float
    ) -> list[Mark]:
        """A tile's curve on its way into the sum."""
        view, _, _ = self._viewed(self._y(step))
        line = view.line(self._run.grid, outputs.grid[:, 0], self._ink, 1.4)
        return all_faded(_bent(tile, start, line, share), 1 - during(share, 0.7, 1))

    def earlier(self, steps: list[int], now: int) -> list[Mark]:
        """The curves of some iterations, in the view of a later one."""
        view, _, _ = self._viewed(self._y(now))
        lines = [
            view.line(self._run.grid, self._fit.prediction(step), width=1.2, alpha=0.45)
            for step in steps
        ]
        return [line.meaning("earlier", step) for line, step in zip(lines, steps)]

    def show(
        self, outputs: Outputs, step: int, name: str, errors: float = 0, under: Sequence[Mark] = ()
    ) -> list[Mark]:
        """`errors` is how far the lines from the points to the curve have grown."""
        (view, axes, dots), curve = self._viewed(self._y(step)), outputs.grid[:, 0]
        marks = [*axes, *under, *self._errors(view, outputs.rows[:, 0], errors), *dots]
        marks += self._fit.curve(view, curve, self._theme.fit)
        return marks + self._name(view, name, curve, self._theme.fit)

    def _errors(self, view: Plot, predicted: Floats, share: float) -> list[Mark]:
        if not share:
            return []
        rows = self._run.marked
        x, y = self._run.x[rows], self._run.y[rows]
        ends = np.column_stack([y, y + share * (predicted - y)])
        return [error_lines(view, x, ends, self._look).meaning("errors", rows.tolist())]

    def _name(self, view: Plot, name: str, curve: Floats, colour: str) -> list[Mark]:
        if self._tagged:
            return view.tags([Tag(name, self._run.grid[-1], curve[-1], colour)])
        area, letter = view.area, self._fit.letter
        mark = letter(name, area.right, 0, 15, colour, bold=True, align=1, room=area.width)
        levels = view.down(curve[view.across(self._run.grid) >= mark.box.left])
        # It goes on the side of the curve where fewer of the points are.
        rows = self._run.marked
        near = view.down(self._run.y[rows])[view.across(self._run.x[rows]) >= mark.box.left]
        sides = np.clip(
            [levels.min(initial=area.bottom) - 12, levels.max(initial=area.top) + 12],
            area.top + 4,
            area.bottom - 10,
        )
        level = min(sides.tolist(), key=lambda y: (np.abs(np.append(near, levels) - y) < 11).sum())
        return [replace(mark, y=level, halo=self._theme.background, role="tag", key=name)]


def _bent(tile: list[Mark], start: Box, line: Shape, share: float) -> list[Mark]:
    """A tile's curve, this share of the way to becoming a line on the screen."""
    curve = next(mark for mark in tile if isinstance(mark, Shape) and mark.role == "unit curve")
    x = line.points[:, 0]
    across = start.left + start.width * (x - x[0]) / (x[-1] - x[0])
    first = points(across, np.interp(across, *curve.points.T))
    last = line.points
    if line.clip:
        last = last.clip(line.clip[:2], line.clip[2:])
    return [replace(line, points=first + share * (last - first), clip=None, role="flying")]
