"""The points, and the model's predictions finding them."""

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.legend import Entry, line_entry
from animate.marks.plot import Plot
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.contours import Field
from animate.style.look import Look

_DASH = (4, 4)


class Fit(BoardScene):
    compact = True

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        subject, kind = self.subject, self.board_type.kind
        facts = {"rows": len(run.data.y), "classes": subject.classes, "inputs": subject.inputs}
        effort = "learns" if self.learned(0.25) else "tries"
        self.title = look.say(f"planes.fit.{self.goal}.{effort}", model=self._model(), **facts)
        self._true_surface = subject.inputs == 2 and not subject.classes and run.truth is not None
        self._truth_ink = look.ink(self.theme.muted, "truth", "planes.truth")
        picture = f"{kind}.{self.goal}" if len(run.data.y) else "bare"
        self.alt = look.sentences(
            look.say(f"planes.fit.alt.{picture}", **facts),
            look.say("planes.fit.alt.truth") if self._true_surface else "",
        )

    def _model(self) -> str:
        hidden = self.run.about.hidden
        if hidden is None:
            return self.look.say("planes.model")
        return self.look.say("planes.network" if hidden else f"planes.linear.{self.goal}")

    def legend(self, panel: Panel) -> list[Entry]:
        return [*super().legend(panel), *self._truth_key()]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        items = [*self.items(), *self._truth_key()]
        if self.subject.inputs == 2:
            items += self.subject.sureness()
        board, still = self.keyed(box, panel, items)
        truth = self._truth(board.plot)

        def at(moment: Moment) -> list[Mark]:
            return board.show(board.outputs(self.run.state(moment.step)), truth)

        return Placed(still, at, {"fit": board.plot})

    def _truth_key(self) -> list[Entry]:
        if not self._true_surface:
            return []
        return [line_entry(self.look.say("planes.truth"), self._truth_ink, 1, _DASH)]

    def _truth(self, plot: Plot) -> list[Mark]:
        """The lines on which the edges of the bands should come to lie."""
        if not self._true_surface:
            return []
        assert self.run.truth is not None
        across, up = self.run.plane
        field = Field(plot.across(across), plot.down(up), self.run.truth)
        style = {"stroke": self._truth_ink, "dash": _DASH, "clip": plot.area}
        marks: list[Mark] = []
        for at, level in enumerate(self.subject.levels):
            marks += field.line(level, role="truth", key=at, **style)
        return marks
