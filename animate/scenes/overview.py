"""The fit, the loss and the units in one picture."""

from dataclasses import replace

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.legend import Legend
from animate.marks.lettering import LABEL, SMALLEST
from animate.marks.plot import ROW
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene, together
from animate.scenes.facts import axis_labels, is_curve
from animate.scenes.lookup import scene_of
from animate.scenes.loss import Loss
from animate.style.look import Look

_LEGEND_SHARE = 0.3  # of the fit's height. A taller legend runs across all the panels


class Overview(Scene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        many = len(run.data.inputs) > 2
        self._fit = scene_of("fit", run, look)
        self._loss = Loss(run, look.without_axes())
        self._units = None
        if run.state().units and not many:
            self._units = scene_of("parts", run, look)
        elif many and run.history and run.about.hidden:
            self._units = scene_of("space", run, look)
        self.title = look.say("overview.title" if run.diverged is None else "fit.title.diverges")
        self.alt = look.say("overview.alt" if self._units else "overview.alt.two", rows=len(run.x))

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        fit, loss, units = self._boxes(box)
        brief = replace(panel, detail="brief")
        entries = self._fit.legend(brief)
        legend = Legend(self.letter, entries, fit.width)
        if legend.height <= _LEGEND_SHARE * fit.height:
            still, fit = self._heading(fit, legend)
        else:
            legend = Legend(self.letter, entries, box.width, SMALLEST)
            still = legend.at(box)
            fit, loss, units = self._boxes(box.inset(top=legend.height + 4))
        parts = [self._fit.place(fit, brief), self._loss.place(loss, brief)]
        if self._units:
            parts.insert(
                0, self._units.place(units, panel if len(self.run.data.inputs) < 3 else brief)
            )
        return together(*parts, still=still)

    def _boxes(self, box: Box) -> tuple[Box, Box, Box]:
        """For the fit, the loss and the units. A plane needs more height than a curve does."""
        if self._units is None:
            return *box.halves(0.55, 30), box
        curve = is_curve(self.run)
        if box.wide and curve:
            rest, units = box.columns(0.54, 30)
            return *rest.rows(0.58, 4), units
        if box.wide:
            fit, rest = box.columns(0.48, 26)
            units, loss = rest.rows(0.6, 8)
            return fit, loss, units
        if box.width > 440:
            rest, units = box.rows(0.42 if curve else 0.5, 12)
            return *rest.columns(0.5, 20), units
        rest, units = box.rows(0.56 if curve else 0.68, 6)
        return *rest.rows(0.56 if curve else 0.66, 2), units

    def _heading(self, box: Box, legend: Legend) -> tuple[list[Mark], Box]:
        """What stands over the fit, and the room left. A curve's own y label is its heading."""
        marks, heading = legend.at(box, align=1), self.look.say("overview.fit")
        _, ylabel = axis_labels(self.run, self.look)
        labelled = is_curve(self.run) and self.run.about.hidden != () and ylabel not in ("y", "")
        words = ylabel if labelled else heading
        if self.letter.width(words, LABEL) + 20 + legend.width > box.width:
            return marks, box.inset(top=legend.height)
        if labelled:
            return marks, box
        return [*marks, self.heading(heading, box)], box.inset(top=max(ROW, legend.height))
