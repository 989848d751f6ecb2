"""Placing for scenes that keep their layout in attributes: they lay out a copy."""

import copy

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene
from animate.scenes.beats import Moment
from animate.style.look import Look


class Bridge(Scene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.steps, self.colour, self.labelled = run.iterations, self.theme.fit, True

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        twin = copy.copy(self)
        twin.limits, twin.colour = self.limits_in(panel), panel.colour or self.theme.fit
        twin.labelled = panel.full
        return Placed(twin._place(box, panel), lambda moment: twin._moving(twin._position(moment)))

    def _position(self, moment: Moment) -> int:
        return max(0, int(self.steps.searchsorted(moment.step, "right")) - 1)

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        raise NotImplementedError

    def _moving(self, position: int) -> list[Mark]:
        raise NotImplementedError
