"""The fit, the loss and the units in one picture."""

from animate.drawing.box import Box
from animate.drawing.marks import Mark
from animate.recording.run import Run
from animate.scenes.base import Scene, hidden_units
from animate.scenes.fit import Fit
from animate.scenes.loss import Loss
from animate.scenes.units import Units
from animate.style.look import Look


class Overview(Scene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        hidden_units(run, "overview")
        self.title, self.alt = look.say("overview.title"), look.say("overview.alt", rows=len(run.x))
        fit, loss, units = Fit(run, look), Loss(run, look), Units(run, look)
        fit.labelled = loss.labelled = units.summed = False
        self._parts = (fit, loss, units)

    def place(self, box: Box) -> list[Mark]:
        if box.wide:
            rest, units = box.columns(0.54, 30)
            boxes = (*rest.rows(0.52, 6), units)
        else:
            rest, units = box.rows(0.54, 12)
            boxes = (*rest.columns(0.5, 20), units)
        return [mark for part, each in zip(self._parts, boxes) for mark in part.place(each)]

    def moving(self, position: int) -> list[Mark]:
        return [mark for part in self._parts for mark in part.moving(position)]
