"""A user's own scene: any object with a `draw` method. docs/python.md has an example."""

from typing import Any

import numpy as np

from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.plot import Plot
from animate.model.history import latest
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene
from animate.scenes.beats import Beat, Moment
from animate.scenes.lookup import scene_of
from animate.style.look import Look


class Custom(Scene):
    """It is asked for the snapshots alone, since `draw` is given a snapshot's position."""

    compact = True

    def __init__(self, own: Any, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self._own = own
        self.title = str(getattr(own, "title", look.say("overview.title")))
        self.alt = look.say("custom.alt")
        if hasattr(own, "limits"):
            ends = np.asarray(own.limits(run), np.float64)
            if ends.shape != (2, 2) or not np.isfinite(ends).all() or (np.diff(ends) <= 0).any():
                raise AnimateError(
                    "A scene's limits(run) returns ((left, right), (bottom, top)), each rising."
                )
            self.limits = {"x": Axis(*(look.xlim or ends[0])), "y": Axis(*(look.ylim or ends[1]))}
        else:
            self.limits = scene_of("fit", run, look).limits
        if not {"x", "y"} <= self.limits.keys():
            raise AnimateError(
                "This run has no plain x and y axes. Give your scene a method limits(run) that "
                "returns ((left, right), (bottom, top))."
            )

    def beats(self, tick: float) -> list[Beat]:
        return [Beat(Moment(step), tick) for step in self.run.iterations.tolist()]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        own, run, look, limits = self._own, self.run, self.look, self.limits_in(panel)
        xlabel = getattr(own, "xlabel", "") if look.xlabel is None else look.xlabel
        ylabel = getattr(own, "ylabel", "") if look.ylabel is None else look.ylabel
        plot = Plot(box, self.theme, limits["x"], limits["y"], xlabel, ylabel)
        background = own.background(plot, run) if hasattr(own, "background") else []

        def at(moment: Moment) -> list[Mark]:
            return _marks(own.draw(plot, run, latest(run.iterations, moment.step)), "draw")

        return Placed([*plot.axes, *_marks(background, "background")], at, {"fit": plot})


def _marks(given: Any, method: str) -> list[Mark]:
    if isinstance(given, Mark):
        return [given]
    if isinstance(given, str) or not hasattr(given, "__iter__"):
        raise AnimateError(
            f"A scene's {method} must return or yield marks, such as plot.line(x, y), "
            f"not {given!r:.40}."
        )
    return [mark for each in given for mark in _marks(each, method)]
