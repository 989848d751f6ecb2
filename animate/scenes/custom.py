"""A user's own scene: any object with a `draw` method. docs/python.md has an example."""

from typing import Any

import numpy as np

from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.plot import Plot
from animate.model.run import Run
from animate.scenes.base import Panel
from animate.scenes.bridge import Bridge
from animate.scenes.curves.fit import Fit
from animate.style.look import Look


class Custom(Bridge):
    compact = True

    def __init__(self, own: Any, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self._own = own
        self.title = str(getattr(own, "title", look.say("overview.title")))
        self.alt = look.say("custom.alt")
        self.limits = Fit(run, look).limits
        if hasattr(own, "limits"):
            ends = np.asarray(own.limits(run), np.float64)
            if ends.shape != (2, 2) or not np.isfinite(ends).all() or (np.diff(ends) <= 0).any():
                raise AnimateError(
                    "A scene's limits(run) returns ((left, right), (bottom, top)), each rising."
                )
            self.limits = {"x": Axis(*ends[0]), "y": Axis(*ends[1])}

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        xlabel, ylabel = (
            getattr(self._own, name, "") if given is None else given
            for name, given in (("xlabel", self.look.xlabel), ("ylabel", self.look.ylabel))
        )
        self._plot = Plot(box, self.theme, self.limits["x"], self.limits["y"], xlabel, ylabel)
        still = (
            self._own.background(self._plot, self.run) if hasattr(self._own, "background") else []
        )
        return self._plot.axes + _marks(still, "background")

    def _moving(self, position: int) -> list[Mark]:
        return _marks(self._own.draw(self._plot, self.run, position), "draw")


def _marks(given: Any, method: str) -> list[Mark]:
    if isinstance(given, Mark):
        return [given]
    if isinstance(given, str) or not hasattr(given, "__iter__"):
        raise AnimateError(
            f"A scene's {method} must return or yield marks, such as plot.line(x, y), "
            f"not {given!r:.40}."
        )
    return [mark for each in given for mark in _marks(each, method)]
