"""The fit, the loss and the units in one picture."""

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.plot import ROW
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene, together
from animate.scenes.curves.fit import Fit
from animate.scenes.curves.units import Terms
from animate.scenes.facts import axis_labels, hidden_units
from animate.scenes.loss import Loss
from animate.style.look import Look


class Overview(Scene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        hidden_units(run, "overview")
        self.title, self.alt = look.say("overview.title"), look.say("overview.alt", rows=len(run.x))
        self._fit, self._loss, self._units = Fit(run, look), Loss(run, look), Terms(run, look)

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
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
        brief = Panel(detail="brief")
        parts = self._fit.place(fit, brief), self._loss.place(loss, brief), self._units.place(units)
        return together(*parts, still=marks)
