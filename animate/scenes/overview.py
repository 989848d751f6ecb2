"""The fit, the loss and the units in one picture."""

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.plot import ROW
from animate.model.run import Run
from animate.scenes.base import Scene, axis_labels, hidden_units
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
            fit, loss = rest.rows(0.56, 4)
        else:
            rest, units = box.rows(0.42, 12)
            fit, loss = rest.columns(0.5, 20)
        marks: list[Mark] = []
        if axis_labels(self.run, self.look)[1] in ("y", ""):  # else that label is the heading
            marks.append(self.heading(self.look.say("overview.fit"), fit))
            fit = fit.inset(top=ROW + 2)
        for part, each in zip(self._parts, (fit, loss, units)):
            marks += part.place(each)
        return marks

    def moving(self, position: int) -> list[Mark]:
        return [mark for part in self._parts for mark in part.moving(position)]
